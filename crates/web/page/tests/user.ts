// Somebody at the built page. Any console error, and any request to a network, fails the test.

import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { inflateRawSync } from "node:zlib";
import { announcedDownloads, downloadsIn } from "./downloads";
import { whatScrollsSideways, wordsWithBackticks } from "./flaws";

export const root = resolve(import.meta.dirname, "../../../..");
const target = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
export const address = pathToFileURL(resolve(target, "hp67.html")).href;

/** Runs the command, which `cargo build --release` has built. */
export function hp67(args: string[], input?: string): string {
  return execFileSync(process.env.HP67 ?? resolve(target, "release/hp67"), args, { encoding: "utf8", input });
}

/** Unpacks a zip that has no folders beside it, and returns where. It goes by the list at the zip's end. */
export function unzipped(path: string): string {
  const [zip, folder] = [readFileSync(path), `${path}.files`];
  mkdirSync(folder);
  for (let at = zip.readUInt32LE(zip.length - 6); zip.readUInt32LE(at) === 0x02014b50;) {
    const [nameLength, head] = [zip.readUInt16LE(at + 28), zip.readUInt32LE(at + 42)];
    const packed = zip.subarray(head + 30 + nameLength + zip.readUInt16LE(head + 28));
    writeFileSync(resolve(folder, zip.toString("utf8", at + 46, at + 46 + nameLength)), inflateRawSync(packed));
    at += 46 + nameLength + zip.readUInt16LE(at + 30) + zip.readUInt16LE(at + 32);
  }
  return folder;
}

/** Runs in the page. Keys never slide about, so this need not watch one for some frames, as Playwright's click does. */
function middleOfKey(face: string): { x: number; y: number } {
  const key = document.querySelector(`.calculator button[aria-label="${face}"]`);
  if (!key) throw new Error(`there is no key ${face}`);
  key.scrollIntoView({ block: "nearest" });
  const { left, top, width, height } = key.getBoundingClientRect();
  const [x, y] = [left + width / 2, top + height / 2];
  if (document.elementFromPoint(x, y) !== key) throw new Error(`something covers the key ${face}`);
  return { x, y };
}

export class User {
  constructor(
    readonly page: Page,
    private readonly hasTouch = false,
  ) {}

  get display() {
    return this.page.getByLabel("Display", { exact: true });
  }

  get status() {
    return this.page.locator("main .status");
  }

  get editor() {
    return this.page.getByLabel("Text of the program");
  }

  async visit(fragment = ""): Promise<this> {
    await this.page.goto(address + fragment);
    await this.waitsForStart();
    return this;
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.waitsForStart();
  }

  private async waitsForStart(): Promise<void> {
    // This looks at every frame, where `expect` would wait longer and longer between its looks.
    await this.page.waitForFunction(() => document.querySelector("[aria-label=Display]")?.textContent);
    await this.waitsForAnswer();
  }

  /** A person acts on what is drawn. A test is quicker, and would aim at a button that is about to move. */
  private async waitsForAnswer(): Promise<void> {
    await this.page.evaluate(async () => {
      while (document.body.hasAttribute("data-behind")) await new Promise(requestAnimationFrame);
    });
  }

  private async touch(control: Locator): Promise<void> {
    await (this.hasTouch ? control.tap() : control.click());
    await this.waitsForAnswer();
  }

  /** Taps or clicks buttons and tabs by name, in the dialog if one is open. */
  async tap(...names: (string | RegExp)[]): Promise<void> {
    for (const name of names) {
      const dialog = this.page.locator("dialog[open]");
      const within = (await dialog.count()) > 0 ? dialog : this.page;
      await this.touch(
        within
          .getByRole("button", { name, exact: true })
          .or(within.getByRole("tab", { name, exact: true }))
          .first(),
      );
    }
  }

  /** Presses keys of the calculator by their faces. A number stands for its digits. */
  async press(faces: string): Promise<void> {
    for (const face of faces.split(" ").flatMap((word) => (/^[\d.]+$/.test(word) ? Array.from(word) : [word]))) {
      const { x, y } = await this.page.evaluate(middleOfKey, face);
      await (this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
      await this.waitsForAnswer();
    }
  }

  async line(keys: string): Promise<void> {
    await this.page.getByLabel("Line of keys").fill(keys);
    await this.page.keyboard.press("Enter");
    await this.waitsForAnswer();
  }

  async paste(listing: string): Promise<void> {
    await this.tap("Programs", "Paste a listing");
    await this.page.getByLabel("Listing", { exact: true }).fill(listing);
    await this.tap("Load");
  }

  async open(files: Parameters<Page["setInputFiles"]>[1]): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.tap("Programs", "Open files");
    await (await chooser).setFiles(files);
  }

  /** Taps, and keeps the files that this saves. Returns their paths. */
  async save(count: number, ...names: (string | RegExp)[]): Promise<string[]> {
    const act = () => this.tap(...names);
    const folder = test.info().project.use.launchOptions?.downloadsPath;
    return folder ? downloadsIn(folder, count, act) : announcedDownloads(this.page, count, act);
  }

  /** The texts of the programs in the browser's storage, sorted. */
  async stored(): Promise<string[]> {
    await this.waitsForAnswer();
    const items = await this.page.evaluate(() =>
      Object.entries(localStorage).flatMap(([key, value]) => (key.startsWith("hp67.item.") ? [value as string] : [])),
    );
    const textOf = (item: string) => (JSON.parse(item) as { content: { program?: { text: string } } }).content.program;
    return items.flatMap((item) => textOf(item)?.text ?? []).sort();
  }

  async sees(display: string): Promise<void> {
    await expect(this.display).toHaveText(display);
  }

  /** Nothing scrolls sideways, and no message has backticks. */
  async findsPageTidy(): Promise<void> {
    const widths = await this.page.evaluate(() => {
      const { scrollWidth, clientWidth } = document.documentElement;
      return { scrollWidth, clientWidth };
    });
    // A phone makes its window wider for a page that is too wide, and a scroll bar makes it narrower.
    expect(widths.scrollWidth).toBe(Math.min(widths.clientWidth, this.page.viewportSize()?.width ?? 0));
    expect(await this.page.evaluate(whatScrollsSideways)).toEqual([]);
    expect(await this.page.evaluate(wordsWithBackticks)).toEqual([]);
  }

  /** It is tidy, and axe finds nothing serious. */
  async findsPageSound(): Promise<void> {
    await this.findsPageTidy();
    const axe = new AxeBuilder({ page: this.page }).setLegacyMode().options({ resultTypes: ["violations"] });
    const { violations } = await axe.analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(serious.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join("\n")}`)).toEqual([]);
  }
}

export const test = base.extend<{ user: User }>({
  user: async ({ page, context, hasTouch }, use) => {
    const faults: string[] = [];
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
    await use(await new User(page, hasTouch).visit());
    expect(faults).toEqual([]);
  },
});
