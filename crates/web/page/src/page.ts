// Puts the parts of the page together, and hands each its share of an update.

import { Board, Figures } from "./aids";
import { Calculator } from "./calculator/calculator";
import { Dialog } from "./dialog";
import { button, html, row, setPressed, takesText } from "./dom";
import type { Attention, Format, ModelName, News, ProgramView, Send, View } from "./engine/messages";
import { acceptFiles, copy, download } from "./files";
import { Instructions, Paper } from "./guide";
import { keyLine } from "./keyline";
import { Library } from "./library";
import { setMessage } from "./message";
import { offerLink, offerText, openSaving } from "./sharing";
import { Status } from "./status";
import { Debugger } from "./workbench/debugger";
import { Editor } from "./workbench/editor";
import { Examples } from "./workbench/examples";
import { TableTab } from "./workbench/table";
import { Explain } from "./workbench/explain";
import { Tabs } from "./workbench/tabs";
import { undoingKey } from "./workbench/undoing";

export class Page {
  private readonly dialog = new Dialog();
  private readonly warning = html("p", { class: "warning-bar", role: "alert" });
  private readonly caution = html("p", { class: "aside caution" });
  /** The board lies above the keys in one column, and beside them in two. */
  private readonly boards = [new Board("in-one-column"), new Board("in-two-columns")] as const;
  private readonly figures = new Figures();
  private readonly calculator: Calculator;
  private readonly status: Status;
  private readonly library: Library;
  private readonly instructions: Instructions;
  private readonly paper: Paper;
  private readonly editor: Editor;
  private readonly debugger: Debugger;
  private readonly explain: Explain;
  private readonly examples: Examples;
  private readonly table: TableTab;
  private readonly workbench: Tabs<"Program" | "Debug" | "Explain" | "Examples" | "Table">;
  private readonly workbenchButton = button("Workbench", () => this.toggleWorkbench(), { "aria-expanded": "false" });
  private readonly models: [ModelName, HTMLElement][];
  private readonly pace: HTMLElement;
  private formats: { program: Format[]; pages: Format[] } = { program: [], pages: [] };
  private view?: View;
  private frame = 0;

  constructor(private readonly send: Send) {
    const chooseFiles = acceptFiles(send, () => this.library.isOpen);
    this.calculator = new Calculator(send);
    this.status = new Status(send, () => this.instructions.element.scrollIntoView({ behavior: "smooth" }));
    this.paper = new Paper(send);
    this.library = new Library(this.dialog, send, chooseFiles);
    this.editor = new Editor(send, (question) => this.dialog.ask(question, send));
    this.debugger = new Debugger(send);
    this.explain = new Explain(send);
    this.examples = new Examples(send);
    this.table = new TableTab(send);
    this.workbench = new Tabs(
      "Workbench",
      [
        ["Program", this.editor.element],
        ["Debug", this.debugger.element],
        ["Explain", this.explain.element],
        ["Examples", this.examples.element],
        ["Table", this.table.element],
      ],
      () => this.toggleWorkbench(true),
    );
    this.instructions = new Instructions([
      html("h2", {}, "The HP-67 and HP-97 of 1976"),
      html(
        "p",
        {},
        "They compute here as they did then, to the last digit. Play a game, or bring a program of your own: paste a listing as it was published, or drop its files on this page.",
      ),
      row(
        button("Paste a listing", () => this.library.openPaste()),
        button("Open files", chooseFiles),
        button("All programs", () => this.library.open()),
      ),
      html("p", { class: "aside" }, "Your work is kept in this browser, and nothing leaves it."),
    ]);
    this.models = (["67", "97"] as const).map((model) => [
      model,
      button(model, () => send({ kind: "model", model }), { "aria-label": `HP-${model}` }),
    ]);
    this.pace = button("Real pace", () => send({ kind: "pace", real: !this.view?.isRealPace }), {
      class: "toggle",
      title: "Run programs as slowly as in 1976",
    });
    addEventListener("keydown", (event) => {
      const kind = undoingKey(event);
      if (!kind || takesText(event.target) || this.workbench.element.hidden) return;
      event.preventDefault();
      send({ kind });
    });
    this.assemble();
  }

  private assemble(): void {
    const { send, dialog, calculator } = this;
    const hints = button("Key hints", () => setPressed(hints, calculator.element.classList.toggle("hinting")), {
      class: "toggle for-keyboards",
      "aria-pressed": "false",
      title: "Show which key of your keyboard presses which",
    });
    const header = html(
      "header",
      {},
      html("h1", {}, "hp67"),
      html(
        "div",
        { class: "models", role: "group", "aria-label": "Model" },
        ...this.models.map(([, choice]) => choice),
      ),
      button("Programs", () => this.library.open()),
      button("Share", () => openSaving(dialog, send, this.formats.program, this.formats.pages), {
        title: "Save or share",
      }),
      this.workbenchButton,
    );
    const aids = html("div", { class: "aids" }, this.boards[0].element, this.figures.element);
    const stage = html("div", { class: "stage" }, this.status.element, aids, calculator.element);
    const controls = html("div", { class: "controls" }, keyLine(send), this.pace, hints);
    const side = html(
      "div",
      { class: "side" },
      controls,
      this.boards[1].element,
      this.workbench.element,
      this.instructions.element,
      this.paper.element,
      this.caution,
    );
    document.body.append(header, html("main", {}, this.warning, stage, side), dialog.element);
  }

  /** No view follows this. */
  fail(text: string): void {
    cancelAnimationFrame(this.frame);
    setMessage(this.warning, text);
  }

  /** Marks the page while the answer to a request is not drawn yet. Whatever drives the page can wait for that. */
  setBehind(isBehind: boolean): void {
    document.body.toggleAttribute("data-behind", isBehind);
  }

  /** Only the last view before each frame is drawn, so that a slow device never falls behind a running program. */
  show(view: View): void {
    this.view = view;
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.draw(view));
  }

  private draw(view: View): void {
    this.calculator.show(view);
    for (const board of this.boards) board.show(view);
    this.figures.show(view);
    this.status.show(view.advice);
    this.library.showAdvice(view.advice);
    setMessage(this.warning, view.storage.warning);
    for (const caution of [this.caution, this.library.caution]) setMessage(caution, view.storage.caution);
    this.paper.show(view.paper);
    setPressed(this.pace, view.isRealPace);
    if (this.debugger.element.offsetParent) this.debugger.show(view);
    if (this.explain.element.offsetParent) this.explain.show(view);
  }

  take(news: Exclude<News, { kind: "write" | "persist" }>): void {
    switch (news.kind) {
      case "faceplate":
        this.calculator.build(news.faceplate);
        this.paper.setModel(news.faceplate.model === "97");
        for (const [model, choice] of this.models) setPressed(choice, model === news.faceplate.model);
        break;
      case "program":
        this.showProgram(news.program, news.isLoaded);
        break;
      case "explanation":
        this.explain.showExplanation(news.explanation);
        break;
      case "assistance":
        this.editor.assist(news.assistance);
        break;
      case "attend":
        this.attend(news.to);
        break;
      case "transcript":
        this.examples.showTranscript(news.text);
        break;
      case "shelf":
        this.library.show(news.shelf);
        break;
      case "formats":
        this.formats = this.library.formats = news;
        break;
      case "ask":
        this.dialog.ask(news.question, this.send);
        break;
      case "download":
        download(news.file);
        break;
      case "copy":
        void copy(news.text).then((isCopied) => {
          if (isCopied) this.send({ kind: "copied" });
          else offerText(this.dialog, "Paper", news.text, "The browser did not let the page copy this by itself.");
        });
        break;
      case "link":
        offerLink(this.dialog, news.link);
        break;
      case "tableMenus":
        this.table.showMenus(news.menus);
        break;
      case "tabulate":
        this.table.tabulate(news.order);
        break;
      case "examine":
        this.examples.examine(news.order);
    }
  }

  private showProgram(program: ProgramView, isLoaded: boolean): void {
    this.calculator.showProgram(program, isLoaded);
    for (const board of this.boards) board.showProgram(program);
    this.instructions.show(program);
    this.editor.show(program);
    this.debugger.showProgram(program);
    this.explain.forget();
    this.examples.showProgram(program);
    document.title = program.name ? `${program.name} · hp67` : "hp67";
  }

  private attend(to: Attention): void {
    if (to === "library") {
      this.library.open();
      return;
    }
    this.library.close();
    if (to !== "calculator") this.workbench.show("Program");
    if (to === "editor") this.editor.focus();
    // Loading takes a moment, in which the user may have begun to type somewhere.
    if (to === "calculator" && !takesText(document.activeElement)) this.calculator.element.focus();
  }

  private toggleWorkbench(isOpen = this.workbench.element.hidden): void {
    const wasOpen = !this.workbench.element.hidden;
    this.workbench.element.hidden = !isOpen;
    this.workbenchButton.setAttribute("aria-expanded", String(isOpen));
    document.body.classList.toggle("working", isOpen);
    // On a phone the debugger is as high as the screen.
    if (isOpen && (!wasOpen || this.debugger.element.offsetParent))
      this.workbench.element.scrollIntoView({ block: "nearest" });
    if (this.view) this.show(this.view);
  }
}
