// The program's text, with the compiler's remarks in place.

import { defaultKeymap } from "@codemirror/commands";
import { lintGutter, lintKeymap, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { button, html, row, setChildren } from "../dom";
import type { Assistance, ProgramView, Question, Remark, Send } from "../engine/messages";
import { message, plainMessage, setMessage } from "../message";
import { choiceButton } from "../status";
import { Assistant } from "./assistant";
import { highlighting } from "./highlighting";
import { UndoButtons, undoingKey } from "./undoing";

/** Marks a change that came from the calculator, and so need not be sent back. */
const received = Annotation.define<true>();

const FROM_MENU: Record<string, "undo" | "redo"> = { historyUndo: "undo", historyRedo: "redo" };

const words = (remark: Remark) => (remark.help ? `${remark.message}\n${remark.help}` : remark.message);

export class Editor {
  private readonly name = html("input", {
    "aria-label": "Name of the program",
    placeholder: "My program",
    maxlength: 100,
  });
  private readonly choices = row();
  private readonly remarks = html("ul", { class: "remarks", "aria-label": "Errors and warnings" });
  private readonly summary = html("pre", { class: "summary" });
  private readonly view: EditorView;
  readonly element: HTMLElement;
  private readonly undoing: UndoButtons;
  private readonly assistant: Assistant;
  private program?: ProgramView;
  /** How many texts have been sent. One at a time is with the compiler, and what is typed meanwhile follows it. */
  private sent = 0;
  private hasUnsentText = false;
  /** The next text to be shown comes of a paste. */
  private hasPasted = false;

  constructor(
    private readonly send: Send,
    private readonly ask: (question: Question) => void,
  ) {
    this.undoing = new UndoButtons(send);
    this.assistant = new Assistant(send);
    this.view = new EditorView({ state: this.stateOf("") });
    this.view.scrollDOM.tabIndex = 0;
    this.name.addEventListener("input", () => send({ kind: "rename", name: this.name.value }));
    const format = button("Format", () => this.askFor("format"), { title: "Lay the source out, and renumber it" });
    const head = html("div", { class: "head" }, this.name, this.undoing.undo, this.undoing.redo, format);
    this.element = html("div", { class: "editor" }, head, this.view.dom, this.choices, this.remarks, this.summary);
  }

  focus(): void {
    this.view.focus();
  }

  assist(assistance: Assistance): void {
    this.assistant.take(assistance);
  }

  show(program: ProgramView): void {
    const { view } = this;
    const isAsTyped = program.typed !== this.program?.typed;
    const isAnother = program.opening !== this.program?.opening;
    const isBehindTyping = this.hasUnsentText || program.typed !== this.sent;
    if (isAnother || program.typed === this.sent) this.submit();
    this.program = program;
    this.undoing.show(program);
    if (isAnother || document.activeElement !== this.name) this.name.value = program.name;
    if (isAnother) view.setState(this.stateOf(program.text));
    else if (isBehindTyping) return;
    else this.showChange(program.text, isAsTyped);
    if (isAnother && this.hasPasted)
      view.dispatch({ selection: { anchor: view.state.doc.length }, scrollIntoView: true });
    view.dispatch(
      setDiagnostics(
        view.state,
        program.remarks.flatMap((remark) => this.inPlace(remark)),
      ),
    );

    const { question } = program;
    setMessage(this.summary, program.summary);
    setChildren(this.remarks, ...program.remarks.map((remark) => this.listed(remark)));
    setChildren(
      this.choices,
      question && button(question.text, () => this.ask(question), { class: "primary" }),
      ...program.choices.map((choice) => choiceButton(choice, this.send)),
    );
    // While the user types, the text must not jump.
    if (isAnother || this.hasPasted) this.revealFirstError(program);
    this.hasPasted = false;
  }

  /** In the text and in the list. The cursor stays where it is. */
  private revealFirstError({ remarks: [first] }: ProgramView): void {
    if (first?.severity !== "error") return;
    if (first.range) this.view.dispatch({ effects: EditorView.scrollIntoView(first.range[0], { yMargin: 60 }) });
    // By then the editor is open, and has scrolled.
    requestAnimationFrame(() => this.remarks.firstElementChild?.scrollIntoView({ block: "nearest" }));
  }

  /** The cursor goes after the change, unless that only makes plain the odd blanks of what was typed or pasted. */
  private showChange(text: string, isAsTyped: boolean): void {
    const changes = this.changeTo(text);
    if (changes.from === changes.to && !changes.insert) return;
    const selection = isAsTyped ? undefined : { anchor: changes.from + changes.insert.length };
    this.view.dispatch({ changes, selection, scrollIntoView: this.view.hasFocus, annotations: received.of(true) });
  }

  private typed(): void {
    this.hasUnsentText = true;
    if (this.program?.typed === this.sent) this.submit();
  }

  /** Sends what has been typed, as the text of the program that it was typed in. */
  private submit(): void {
    if (!this.hasUnsentText || !this.program) return;
    this.hasUnsentText = false;
    this.sent++;
    this.send({ kind: "edit", text: this.view.state.doc.toString(), opening: this.program.opening, typed: this.sent });
  }

  /** Says whether there was anything to ask for. */
  private askFor(kind: "undo" | "redo" | "format" | undefined): boolean {
    if (!kind) return false;
    this.submit();
    this.send({ kind });
    return true;
  }

  private stateOf(doc: string): EditorState {
    const extensions = [
      lineNumbers(),
      lintGutter(),
      highlighting,
      EditorView.lineWrapping,
      this.assistant.extension,
      placeholder("Type or paste a program: LBL A  x²  RTN"),
      keymap.of([...defaultKeymap, ...lintKeymap]),
      EditorView.theme({}, { dark: true }),
      EditorView.contentAttributes.of({ "aria-label": "Text of the program" }),
      EditorView.updateListener.of(({ transactions }) => {
        if (transactions.some((each) => each.docChanged && !each.annotation(received))) this.typed();
      }),
      EditorView.domEventHandlers({
        // Whatever the user does next must come after the typing.
        blur: () => this.submit(),
        keydown: (event) => this.askFor(undoingKey(event)),
        beforeinput: ({ inputType }) => this.askFor(FROM_MENU[inputType]),
        // What is pasted over all the text is another program, and leaves this one on the shelf.
        paste: (event, { state }) => {
          const text = event.clipboardData?.getData("text/plain");
          this.hasPasted = Boolean(text);
          if (!text || state.selection.main.to - state.selection.main.from < state.doc.length) return false;
          this.submit();
          this.send({ kind: "paste", text });
          return true;
        },
      }),
    ];
    return EditorState.create({ doc, extensions });
  }

  /** The smallest change that gives this text. */
  private changeTo(text: string) {
    const old = this.view.state.doc.toString();
    const shorter = Math.min(old.length, text.length);
    let [from, tail] = [0, 0];
    while (from < shorter && old[from] === text[from]) from++;
    while (tail < shorter - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
  }

  private inPlace(remark: Remark): Diagnostic[] {
    if (!remark.range) return [];
    const { severity, replacement: insert } = remark;
    const apply = (view: EditorView, from: number, to: number) => view.dispatch({ changes: { from, to, insert } });
    const actions = insert === undefined ? [] : [{ name: `Write ${insert}`, apply }];
    const [from, to] = remark.range;
    const renderMessage = () => html("span", {}, ...message(words(remark)));
    return [{ from, to, severity, message: plainMessage(words(remark)), renderMessage, actions }];
  }

  /** The list has the same as the marks, for a finger, which cannot hover. */
  private listed(remark: Remark): HTMLElement {
    const { view } = this;
    const [place] = this.inPlace(remark);
    const goThere = ({ from, to }: Diagnostic) => {
      view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
      view.focus();
    };
    const severity = html("b", {}, `${remark.severity === "info" ? "note" : remark.severity}: `);
    return html(
      "li",
      { class: remark.severity },
      html("div", {}, severity, ...message(words(remark))),
      place && button(`Line ${remark.line ?? ""}`, () => goThere(place), { class: "quiet" }),
      ...(place?.actions?.map((action) => button(action.name, () => action.apply(view, place.from, place.to))) ?? []),
      ...remark.choices.map((choice) => choiceButton(choice, this.send)),
      remark.allowance && choiceButton(remark.allowance, this.send),
    );
  }
}
