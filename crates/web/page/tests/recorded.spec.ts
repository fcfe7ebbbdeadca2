// The firmware's recorded results, through the same WebAssembly that is in the page.

import { expect, test } from "@playwright/test";
import { readFileSync, readdirSync } from "node:fs";
import { basename } from "node:path";
import { gunzipSync } from "node:zlib";
import { Calculator, initSync, type Request, type View } from "../wasm/hp67_web";
import { root } from "./user";

interface Run {
  program_from?: string;
  request: {
    model?: number;
    printer?: string;
    program?: string;
    set?: Record<string, string>;
    keys?: string[];
    presses?: string[];
  };
  expect: { displays: string[]; tape: string[]; shown?: string[]; state: Record<string, string | number> };
}

initSync({ module: readFileSync(new URL("../wasm/hp67_web_bg.wasm", import.meta.url)) });

/** The recordings start from power-on, so without the card's settings. */
function game(page: string): string {
  return readFileSync(`${root}/programs/${basename(page, ".txt")}.hp67`, "utf8").replace(/^@.*/gm, "");
}

function replay({ model = 97, printer = "man", program = "", set = {}, keys = [], presses = [] }: Run["request"]) {
  const calculator = new Calculator();
  let now = 0;
  function send(request: Request): View {
    calculator.handle(request, 0);
    for (let wait = calculator.tick(now); wait !== undefined; wait = calculator.tick(now)) now += Math.ceil(wait);
    return calculator.update().view;
  }
  function press(code: string): View {
    if (code === "PRGM" || code === "RUN") return send({ kind: "mode", program: code === "PRGM" });
    send({ kind: "keyDown", code: Number(code) });
    return send({ kind: "keyUp", code: Number(code) });
  }

  // A stored state of version 1 is the page's plainest way to put numbers into registers without keys.
  const assignments = Object.entries(set).map(([name, value]) => `set: ${name}=${value}\n`);
  const state = `hp67 transcript 1\nmodel: ${model}\nprinter: ${printer}\n${assignments.join("")}`;
  const empty = { version: 1, on: true, realPace: false, name: "", home: "none", listed: false };
  const record = JSON.stringify({ ...empty, program, state, paper: [], breakpoints: [], watches: [] });
  const start = send({ kind: "start", session: [["hp67.state", record]], local: [] });
  const views = [...keys.map((line) => send({ kind: "keys", line })), ...presses.map(press)];
  calculator.free();
  return { displays: views.map(({ display }) => display.trim()), last: views.at(-1) ?? start };
}

const FOLDER = `${root}/crates/cli/tests/recorded/runs`;
/** So many runs are taken from each file, evenly spaced. */
const SAMPLE = 60;

// Those with cards give them as words, which the page has no request for.
for (const file of readdirSync(FOLDER).filter((name) => !/^(cards|spare-codes)/.test(name))) {
  test(`a sample of ${file} agrees`, () => {
    const lines = gunzipSync(readFileSync(`${FOLDER}/${file}`))
      .toString()
      .trim()
      .split("\n");
    const runs = lines
      .filter((_, at) => at % Math.ceil(lines.length / SAMPLE) === 0)
      .map((line) => JSON.parse(line) as Run);
    expect(runs.length).toBeGreaterThan(10);
    for (const { program_from: page, request, expect: recorded } of runs) {
      const { displays, last } = replay(page ? { ...request, program: game(page) } : request);
      const found = {
        displays,
        paper: last.paper,
        registers: last.registers.map(({ value }) => Number(value)),
        state: [last.flags.map(Number).join(""), last.modes, last.step],
      };
      const { flags, format, angle, step } = recorded.state;
      expect(found, JSON.stringify(request)).toEqual({
        displays: recorded.displays,
        paper: (request.model === 67 ? recorded.shown : recorded.tape)?.slice(-300) ?? last.paper,
        // Ten digits are the same double however they are written.
        registers: last.registers.map(({ name }) => Number(recorded.state[name] ?? 0)),
        state: [flags, [format, angle].join(" "), step],
      });
    }
  });
}
