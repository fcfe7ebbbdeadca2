// Fingers, the mouse and the computer's keyboard on the calculator's keys.

import { html, takesText } from "../dom";
import type { Send } from "../engine/messages";
import { drawKey } from "./keycap";
import { layOver, type Key, type Layout } from "./layout";
import { shortcutOf } from "./shortcuts";

interface Control {
  key: Key;
  drawing: SVGGElement;
  button: HTMLButtonElement;
}

/** What takes Enter and Space for itself while it has the focus. */
const CONTROLS = "button, summary, a, [tabindex='0']";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class Keypad {
  private controls: Control[] = [];
  /** What holds each key down: a pointer's number, or the code of a key of the computer. */
  private readonly held = new Map<number | string, Control>();

  constructor(private readonly send: Send) {
    addEventListener("keydown", (event) => this.typed(event));
    addEventListener("keyup", (event) => this.release(event.code));
    addEventListener("pointerup", (event) => this.release(event.pointerId));
    addEventListener("pointercancel", (event) => this.release(event.pointerId));
    addEventListener("blur", () => this.releaseAll());
    // Before the click's action too, since a dialog gives the focus back to where it was when it opened.
    for (const capture of [true, false]) addEventListener("click", leaveClickedControl, { capture });
  }

  build(layout: Layout): Control[] {
    this.held.clear();
    this.controls = layout.keys.map((key, index) => {
      const shortcut = shortcutOf(key)?.label;
      const shifted = (["f", "g", "h"] as const).flatMap((shift) => (key[shift] ? [`${shift}: ${key[shift]}`] : []));
      const title = [...shifted, ...(shortcut ? [`keyboard: ${shortcut}`] : [])].join(", ");
      // The keys are one stop for Tab, and the arrows move among them.
      const button = html("button", { type: "button", "aria-label": key.face, title, tabindex: index ? -1 : 0 });
      const control = { key, drawing: drawKey(key, layout), button: layOver(button, key.reach, layout) };
      this.listen(control);
      return control;
    });
    return this.controls;
  }

  private listen(control: Control): void {
    const { button } = control;
    button.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      // Enter is then the calculator's again.
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      if (event.pointerType !== "touch") this.press(event.pointerId, control);
      // A finger may be starting to scroll the page, so it presses once it has stayed, or as it leaves.
      else {
        control.drawing.classList.add("down");
        const press = () => {
          if (!listening.signal.aborted) this.press(event.pointerId, control);
          listening.abort();
        };
        const listening = new AbortController();
        const cancel = () => {
          control.drawing.classList.remove("down");
          listening.abort();
        };
        button.addEventListener("pointerup", press, { signal: listening.signal });
        button.addEventListener("pointercancel", cancel, { signal: listening.signal });
        setTimeout(press, 250);
      }
    });
    button.addEventListener("mousedown", (event) => event.preventDefault());
    button.addEventListener("contextmenu", (event) => event.preventDefault());
    // A click without a pointer comes from the keyboard or a screen reader.
    button.addEventListener("click", ({ detail }) => {
      if (detail > 0) return;
      this.press("click", control);
      this.release("click");
    });
    button.addEventListener("keydown", (event) => {
      const direction = ARROWS[event.key];
      if (!direction || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.moveFocus(control, direction);
    });
  }

  private typed(event: KeyboardEvent): void {
    const isCommand = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
    const isOnControl = event.target instanceof Element && event.target.closest(CONTROLS);
    if (isCommand || takesText(event.target) || (isOnControl && ["Enter", " "].includes(event.key))) return;
    const control = this.controls.find(({ key }) => shortcutOf(key)?.keys.includes(event.key.toLowerCase()));
    if (!control) return;
    event.preventDefault();
    // Whoever types a number expects the next Enter to be the calculator's too.
    if (isOnControl instanceof HTMLElement) isOnControl.blur();
    if (!event.repeat) this.press(event.code, control);
  }

  private moveFocus(from: Control, [right, down]: [number, number]): void {
    const distance = ({ key }: Control) => {
      const [x, y] = [key.x - from.key.x, key.y - from.key.y];
      const [ahead, aside] = [x * right + y * down, Math.abs(x * down + y * right)];
      return ahead > 0 ? ahead + aside * (right ? 4 : 0.5) : Infinity;
    };
    const to = this.controls.reduce((best, control) => (distance(control) < distance(best) ? control : best), from);
    [from.button.tabIndex, to.button.tabIndex] = [-1, 0];
    to.button.focus();
  }

  private press(by: number | string, control: Control): void {
    this.release(by);
    this.held.set(by, control);
    control.drawing.classList.add("down");
    this.send({ kind: "keyDown", code: control.key.code });
  }

  private release(by: number | string): void {
    const control = this.held.get(by);
    if (!control) return;
    this.held.delete(by);
    control.drawing.classList.remove("down");
    this.send({ kind: "keyUp", code: control.key.code });
  }

  private releaseAll(): void {
    for (const by of this.held.keys()) this.release(by);
  }
}

/** Only the keyboard leaves the focus on a control, so that after a click Space and Enter are the calculator's. */
function leaveClickedControl({ detail }: MouseEvent): void {
  const focused = document.activeElement;
  if (detail > 0 && focused instanceof HTMLElement && focused.matches(CONTROLS) && !takesText(focused)) focused.blur();
}
