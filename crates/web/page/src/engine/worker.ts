// Runs the calculator, one examination or one table, away from the page.

import packed from "virtual:wasm";
import init, { Calculator, Examiner, tabulate } from "../../wasm/hp67_web";
import type { FromWorker, Order, Request, TableOrder, ToWorker } from "./messages";

/** Milliseconds: of work between two looks at the page's requests, and between two updates in a long run. */
const SLICE = 15;
const REPORT_EVERY = 50;

const post = (message: FromWorker) => postMessage(message);

class Runner {
  private readonly calculator = new Calculator();
  // A timer of no length would still wait 4 ms.
  private readonly atOnce = new MessageChannel();
  private isDue = false;
  private timer?: ReturnType<typeof setTimeout>;
  private handled = 0;
  private reported = 0;

  constructor() {
    this.atOnce.port1.onmessage = () => {
      this.isDue = false;
      this.run();
    };
  }

  handle(request: Request): void {
    this.calculator.handle(request, Date.now());
    this.handled++;
    this.reported = -Infinity;
    this.run();
  }

  private run(): void {
    clearTimeout(this.timer);
    const start = performance.now();
    let [now, wait] = [start, this.calculator.tick(start)];
    while (wait === 0 && (now = performance.now()) - start < SLICE) wait = this.calculator.tick(now);

    if (wait !== 0 || now - this.reported >= REPORT_EVERY) {
      post({ update: this.calculator.update(), handled: this.handled });
      this.reported = now;
    }
    if (wait) {
      this.timer = setTimeout(() => this.run(), Math.ceil(wait));
    } else if (wait === 0 && !this.isDue) {
      this.isDue = true;
      this.atOnce.port2.postMessage(null);
    }
  }
}

function examine(order: Order): void {
  const examiner = new Examiner(order);
  for (let reported = 0; ;) {
    const finding = examiner.advance();
    if (finding.kind !== "progress" && finding.kind !== "soFar") {
      post({ finding });
      return;
    }
    if (finding.kind === "soFar" || performance.now() - reported >= REPORT_EVERY) {
      post({ finding });
      reported = performance.now();
    }
  }
}

function makeTable(order: TableOrder): void {
  let reported = 0;
  const tell = (share: number) => {
    if (performance.now() - reported < REPORT_EVERY) return;
    post({ share });
    reported = performance.now();
  };
  post({ table: tabulate(order, { tell }) });
}

async function load(): Promise<void> {
  const characters = atob(packed);
  // `Uint8Array.from` is far slower, and every start waits for this.
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  await init({ module_or_path: await new Response(unpacked).arrayBuffer() });
}

const loaded = load();
let runner: Runner | undefined;

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  loaded
    .then(() => {
      if ("order" in data) examine(data.order);
      else if ("tableOrder" in data) makeTable(data.tableOrder);
      else (runner ??= new Runner()).handle(data.request);
    })
    .catch((error: unknown) => post({ failure: String(error) }));
});
