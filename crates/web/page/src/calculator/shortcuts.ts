// The computer's keys for the calculator's. None needs Ctrl, Alt or a function key, which are the browser's.

import type { Keycap } from "../engine/messages";

interface Shortcut {
  /** Values of `KeyboardEvent.key`, in lower case. */
  keys: string[];
  label: string;
}

// prettier-ignore
const BY_FACE: Record<string, string[]> = {
  "ENTER↑": ["enter"], CLx: ["backspace", "delete"], "R/S": [" "], ".": [".", ","],
  "+": ["+", "="], "−": ["-"], "×": ["*"], "÷": ["/"], CHS: ["n"], EEX: ["x"],
  STO: ["s"], RCL: ["r"], GTO: ["o"], DSP: ["p"], "(i)": ["i"], SST: ["t"], "Σ+": ["w"],
  // Only the HP-97 has these.
  LBL: ["l"], GSB: ["u"], RTN: ["m"], BST: ["k"], I: ["j"], "x⇄y": ["y"], "R↓": ["v"], "√x": ["q"], "x²": ["z"],
  "yˣ": ["^"], "1/x": ["\\"], "%": ["%"], "PRINT x": ["#"], "→P": [">"], "→R": ["<"],
};

const LABELS: Record<string, string> = { enter: "Enter", backspace: "Bksp", " ": "Space" };

export function shortcutOf({ face }: Keycap): Shortcut | undefined {
  const keys = BY_FACE[face] ?? (/^[\dA-Efgh]$/.test(face) ? [face.toLowerCase()] : []);
  return keys[0] === undefined ? undefined : { keys, label: LABELS[keys[0]] ?? keys[0] };
}
