// The program's text, with the compiler's remarks in place.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintGutter, lintKeymap, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { button, html, row, setChildren } from "../dom";
import type { ProgramView, Question, Remark, Send } from "../engine/messages";
import { highlighting } from "./highlighting";

/** Marks a change that came from the calculator, and so need not be sent back. */
const received = Annotation.define<true>();

const words = ({ message, help }: Remark) => (help ? `${message}\n${help}` : message);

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
  /** One text at a time is with the compiler. What is typed meanwhile follows when that is back. */
  private sent?: string;

  constructor(
    private readonly send: Send,
    private readonly ask: (question: Question) => void,
  ) {
    this.view = new EditorView({ state: this.stateOf("") });
    this.view.scrollDOM.tabIndex = 0;
    this.name.addEventListener("change", () => send({ kind: "rename", name: this.name.value }));
    this.element = html("div", { class: "editor" }, this.name, this.view.dom, this.choices, this.remarks, this.summary);
  }

  focus(): void {
    this.view.focus();
  }

  /** Changes the text as the user would, so that Undo takes it back. */
  replace(text: string): void {
    this.view.dispatch({ changes: this.changeTo(text), userEvent: "input" });
  }

  show(program: ProgramView, isEdited: boolean, isLoaded: boolean): void {
    const { view, sent } = this;
    this.sent = undefined;
    if (isEdited && sent !== undefined && sent !== view.state.doc.toString()) {
      this.submit();
      return;
    }
    if (isLoaded) view.setState(this.stateOf(program.text));
    else view.dispatch({ changes: this.changeTo(program.text), annotations: received.of(true) });
    view.dispatch(
      setDiagnostics(
        view.state,
        program.remarks.flatMap((remark) => this.inPlace(remark)),
      ),
    );

    const { question } = program;
    if (document.activeElement !== this.name) this.name.value = program.name;
    this.summary.textContent = program.summary;
    setChildren(this.remarks, ...program.remarks.map((remark) => this.listed(remark)));
    setChildren(
      this.choices,
      question && button(question.text, () => this.ask(question), { class: "primary" }),
      program.hasChosenListing &&
        button("Choose another listing", () => this.send({ kind: "chooseListing", listing: undefined })),
    );
  }

  private submit(): void {
    if (this.sent !== undefined) return;
    this.sent = this.view.state.doc.toString();
    this.send({ kind: "edit", text: this.sent });
  }

  private stateOf(doc: string): EditorState {
    const extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      highlighting,
      placeholder("Type or paste a program: LBL A  x²  RTN"),
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      EditorView.theme({}, { dark: true }),
      EditorView.contentAttributes.of({ "aria-label": "Text of the program" }),
      EditorView.updateListener.of(({ transactions }) => {
        if (transactions.some((each) => each.docChanged && !each.annotation(received))) this.submit();
      }),
      // What is pasted over all the text is another program, and leaves this one on the shelf.
      EditorView.domEventHandlers({
        paste: (event, { state }) => {
          const text = event.clipboardData?.getData("text/plain");
          if (!text || state.selection.main.to - state.selection.main.from < state.doc.length) return false;
          this.send({ kind: "paste", text });
          return true;
        },
      }),
    ];
    return EditorState.create({ doc, extensions });
  }

  /** The smallest change that gives this text, so that the cursor stays where it is. */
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
    return [{ from: remark.range[0], to: remark.range[1], severity, message: words(remark), actions }];
  }

  /** The list has the same as the marks, for a finger, which cannot hover. */
  private listed(remark: Remark): HTMLElement {
    const { view } = this;
    const [place] = this.inPlace(remark);
    const goThere = ({ from, to }: Diagnostic) => {
      view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
      view.focus();
    };
    return html(
      "li",
      { class: remark.severity },
      html("div", {}, html("b", {}, `${remark.severity === "info" ? "note" : remark.severity}: `), words(remark)),
      place && button(`Line ${remark.line ?? ""}`, () => goThere(place), { class: "quiet" }),
      ...(place?.actions?.map((action) => button(action.name, () => action.apply(view, place.from, place.to))) ?? []),
    );
  }
}
