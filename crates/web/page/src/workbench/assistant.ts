// Completion and hover. The compiler decides what they show, as it does for the language server.

import { acceptCompletion, autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import type { EditorState, Extension } from "@codemirror/state";
import { hoverTooltip, keymap, type EditorView } from "@codemirror/view";
import { html } from "../dom";
import type { Assistance, Send, Wish } from "../engine/messages";
import { message, plainMessage } from "../message";

export class Assistant {
  /** Every question gets one answer, in order. */
  private readonly waiting: ((assistance: Assistance) => void)[] = [];

  readonly extension: Extension = [
    // With nothing chosen at first, Enter still starts a new line.
    autocompletion({ override: [(context) => this.complete(context)], selectOnOpen: false, icons: false }),
    keymap.of([{ key: "Tab", run: acceptCompletion }]),
    hoverTooltip((view, at) => this.hover(view, at), { hideOnChange: true }),
  ];

  constructor(private readonly send: Send) {}

  take(assistance: Assistance): void {
    this.waiting.shift()?.(assistance);
  }

  private ask(wish: Wish, state: EditorState, at: number): Promise<Assistance> {
    this.send({ kind: "assist", wish, text: state.doc.toString(), at });
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  private async complete(context: CompletionContext) {
    if (!context.explicit && !context.matchBefore(/\S/)) return null;
    const { range, completions } = await this.ask("completions", context.state, context.pos);
    const options = completions.map(([label, detail]) => ({ label, detail: plainMessage(detail) }));
    // A word that is whole needs no list over the text.
    const isWhole = options[0]?.label === context.state.sliceDoc(...range);
    return isWhole && !context.explicit ? null : { from: range[0], to: range[1], options, filter: false };
  }

  private async hover(view: EditorView, at: number) {
    const { range, hover } = await this.ask("hover", view.state, at);
    if (!hover) return null;
    return {
      pos: range[0],
      end: range[1],
      create: () => ({ dom: html("div", { class: "meaning" }, ...message(hover)) }),
    };
  }
}
