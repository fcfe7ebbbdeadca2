// Undo and Redo. The history is kept in Rust, and covers typed edits, keyed edits and repairs.

import { button } from "../dom";
import type { ProgramView, Send } from "../engine/messages";

export class UndoButtons {
  readonly undo: HTMLButtonElement;
  readonly redo: HTMLButtonElement;

  constructor(send: Send) {
    this.undo = button("Undo", () => send({ kind: "undo" }));
    this.redo = button("Redo", () => send({ kind: "redo" }));
  }

  show({ canUndo, canRedo }: ProgramView): void {
    this.undo.disabled = !canUndo;
    this.redo.disabled = !canRedo;
  }
}

/** What Ctrl-Z, Ctrl-Shift-Z and Ctrl-Y ask for, or the same with the Command key. */
export function undoingKey({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): "undo" | "redo" | undefined {
  if (!(ctrlKey || metaKey) || altKey) return undefined;
  if (key.toLowerCase() === "z") return shiftKey ? "redo" : "undo";
  return key === "y" && ctrlKey ? "redo" : undefined;
}
