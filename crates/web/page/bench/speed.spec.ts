// Times four workloads in the built page and in `hp67 batch`, in turn, and divides the best of each.

import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { hp67, root, test } from "../tests/user";

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const read = (name: string) => readFileSync(`${root}/crates/cli/benches/speed/${name}`, "utf8");
/** Each one's name, the X that it is given and the X that it must leave, from the command's own benchmark. */
const WORKLOADS = read("main.rs").matchAll(/\("(\w+)", "(\d+)", "(\S+)"\),/g);

/** Submits the line of keys, and gives the milliseconds until the display has a number again. */
function timeInPage(): Promise<number> {
  return new Promise((resolve) => {
    const display = document.querySelector("output") ?? document.body;
    const start = performance.now();
    const observer = new MutationObserver(() => {
      if (display.textContent === "running") return;
      observer.disconnect();
      resolve(performance.now() - start);
    });
    observer.observe(display, { childList: true });
    document.querySelector("form")?.requestSubmit();
  });
}

for (const [, name = "", x = "", result = ""] of WORKLOADS) {
  test(name, async ({ user, page }) => {
    const program = read(`${name}.hp67`);
    let [native, browser] = [Infinity, Infinity];
    await user.paste(program);
    for (let round = 0; round < ROUNDS; round++) {
      const start = performance.now();
      const reply = hp67(["batch"], JSON.stringify({ program, keys: [x, "B"], max_steps: 1e10 }));
      native = Math.min(native, performance.now() - start);
      expect(reply).toContain(`"X":"${result}"`);

      await user.line("CLREG CLX SCI DSP 9");
      await user.sees("0.000000000 00");
      await page.getByLabel("Line of keys").fill(`${x} B`);
      browser = Math.min(browser, await page.evaluate(timeInPage));
      await user.sees(result.replace("e+", " "));
    }
    console.log(
      `${name.padEnd(12)} native ${native.toFixed(0)} ms, page ${browser.toFixed(0)} ms: ${(browser / native).toFixed(2)} times`,
    );
  });
}
