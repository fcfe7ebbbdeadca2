// Only a help for the eye. What a line means is for the compiler to say.

import { Decoration, MatchDecorator, ViewPlugin } from "@codemirror/view";

const marks = new MatchDecorator({
  regexp: /(?<directive>^@.*)|(?<comment>;.*)|(?<number>^\s*\d{3}(?=\s))|(?<label>\bLBL(?: \w+|\w)\b)/g,
  decoration: ({ groups = {} }) =>
    Decoration.mark({ class: `is-${Object.keys(groups).find((name) => groups[name]) ?? ""}` }),
});

export const highlighting = ViewPlugin.define(
  (view) => ({
    marks: marks.createDeco(view),
    update(update) {
      this.marks = marks.updateDeco(update, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);
