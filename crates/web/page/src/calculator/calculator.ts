// The calculator on the page: a drawing, with unseen buttons over its keys and switches.

import { html, setChildren, setText, svg } from "../dom";
import type { Faceplate, PrinterPosition, ProgramView, Send, View } from "../engine/messages";
import { CardWindow } from "./card";
import { drawCase } from "./case";
import { Display } from "./display";
import { drawPrintLine } from "./keycap";
import { Keypad } from "./keypad";
import { layOver, layoutOf } from "./layout";
import { Switch } from "./switch";

const PRINTER: PrinterPosition[] = ["MAN", "TRACE", "NORM"];

interface Parts {
  display: Display;
  card: CardWindow;
  power: Switch;
  mode: Switch;
  printer?: Switch;
}

export class Calculator {
  readonly element = html("div", { class: "calculator", role: "group", tabindex: -1 });
  private readonly face = html("div");
  private readonly announcement = html("output", { class: "unseen", "aria-label": "Display" });
  private readonly tape = html("pre");
  private readonly paper = html("div", { class: "roll", "aria-hidden": "true" }, this.tape);
  private readonly narrow = matchMedia("(max-width: 640px)");
  private readonly low = matchMedia("(max-height: 540px) and (min-aspect-ratio: 3/2)");
  private readonly keypad: Keypad;
  private faceplate?: Faceplate;
  private program?: ProgramView;
  private view?: View;
  private parts?: Parts;

  constructor(private readonly send: Send) {
    this.keypad = new Keypad(send);
    this.element.append(this.announcement, this.face);
    for (const shape of [this.narrow, this.low]) {
      shape.addEventListener("change", () => {
        if (this.faceplate) this.build(this.faceplate);
      });
    }
  }

  build(faceplate: Faceplate): void {
    const { send } = this;
    const layout = layoutOf(faceplate, this.low.matches ? "low" : this.narrow.matches ? "narrow" : "ample");
    const { whole } = layout;
    const modes = [faceplate.model === "67" ? "W/PRGM" : "PRGM", "RUN"];
    const parts: Parts = {
      display: new Display(layout.glass),
      card: new CardWindow(layout),
      power: new Switch(layout.power, layout, "Power", ["OFF", "ON"], (at) => send({ kind: "power", on: at === 1 })),
      mode: new Switch(layout.mode, layout, "PRGM mode", modes, (at) => send({ kind: "mode", program: at === 0 })),
      printer:
        layout.printer &&
        new Switch(layout.printer, layout, "Printer", PRINTER, (at) =>
          send({ kind: "printer", position: PRINTER[at] ?? "MAN" }),
        ),
    };
    const switches = [parts.power, parts.mode, parts.printer].filter((each) => each !== undefined);
    const keys = this.keypad.build(layout);
    setChildren(
      this.face,
      svg(
        "svg",
        { viewBox: `${whole.x} ${whole.y} ${whole.width} ${whole.height}`, "aria-hidden": "true" },
        drawCase(layout),
        drawPrintLine(layout),
        parts.display.element,
        parts.card.element,
        ...[...switches, ...keys].map(({ drawing }) => drawing),
      ),
      layout.paper && layOver(this.paper, layout.paper, layout),
      ...switches.flatMap(({ buttons }) => buttons),
      ...keys.map(({ button }) => button),
    );
    this.element.setAttribute("aria-label", `HP-${faceplate.model}`);
    document.body.dataset.layout = layout.name;
    document.body.style.setProperty("--aspect", String(whole.width / whole.height));
    [this.faceplate, this.parts] = [faceplate, parts];
    if (this.program) this.showProgram(this.program, false);
    if (this.view) this.show(this.view);
  }

  showProgram(program: ProgramView, isNew: boolean): void {
    this.program = program;
    this.parts?.card.show(program, isNew);
  }

  show(view: View): void {
    this.view = view;
    const isRunning = view.doing === "running";
    this.parts?.display.show(view.display, isRunning);
    this.parts?.power.show(Number(view.isOn), view.isOn);
    this.parts?.mode.show(Number(!view.isProgramMode), view.isProgramMode);
    this.parts?.printer?.show(PRINTER.indexOf(view.printer));
    this.element.dataset.prefix = view.prefix;
    setText(this.announcement, isRunning ? "running" : view.isOn ? view.display.trim() : "off");
    setText(this.tape, view.paper.slice(-12).join("\n") + "\n");
  }
}
