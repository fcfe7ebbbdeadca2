import { html } from "./dom";
import type { Send } from "./engine/messages";

/** A line of keys as `hp67 run` takes them. Up and Down recall earlier lines. */
export function keyLine(send: Send): HTMLElement {
  const input = html("input", {
    "aria-label": "Line of keys",
    placeholder: "Keys: 3 ENTER 4 +",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "send",
  });
  const form = html("form", { class: "keyline" }, input, html("button", {}, "Press"));
  const lines: string[] = [];
  let recalled = 0;

  // A pause waits while a line is being typed.
  const hold = () => send({ kind: "holdPause", held: input.value !== "" && document.activeElement === input });
  for (const type of ["input", "blur"]) input.addEventListener(type, hold);
  input.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    recalled = Math.max(0, Math.min(lines.length, recalled + (event.key === "ArrowUp" ? -1 : 1)));
    input.value = lines[recalled] ?? "";
    hold();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!input.value.trim()) return;
    send({ kind: "keys", line: input.value });
    recalled = lines.push(input.value);
    input.value = "";
    hold();
  });
  return form;
}
