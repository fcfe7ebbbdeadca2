import { expect, type Page } from "@playwright/test";
import { mkdirSync, writeFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { User, address, hp67, root, test } from "./user";

const items = (page: Page) =>
  page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.startsWith("hp67.item.")));

/** Drops files and folders from the disk, as a file manager would. */
async function drop(page: Page, files: string[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const drag = { x: 100, y: 300, data: { items: [], files, dragOperationsMask: 1 } };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, ...drag });
  }
}

test("a dropped folder of 400 cards is searched, tidied and carried to another browser @phone", async ({
  user,
  page,
  browser,
}) => {
  const [sources, folder] = [test.info().outputPath("sources"), test.info().outputPath("cards")];
  mkdirSync(sources);
  for (let number = 1; number <= 400; number++) {
    const steps = `LBL A ${number} ${"ABS ".repeat(number % 200)}RTN`;
    writeFileSync(`${sources}/${number}.hp67`, `@title Card ${number}\n${steps}`);
  }
  hp67(["catalog", sources, "--convert", "hpp", "-o", `${folder}/deep`]);
  for (const name of ["torn.hpp", "blank.crd", "letter.txt"]) writeFileSync(`${folder}/${name}`, "Dear Ann,");
  await user.line("7 STO 1 WDATA");
  const keysBefore = await page.locator(".calculator").boundingBox();

  await drop(page, [folder]);
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("400 kept under Programs, 2 refused, 1 with no program.");
  await page.screenshot({ path: test.info().outputPath("dropped.png") });
  await user.tap("Details");
  await expect(dialog).toContainText("cards/torn.hpp");
  await user.tap("Close");
  expect((await page.locator(".calculator").boundingBox())?.y).toBeLessThanOrEqual(keysBefore?.y ?? 0);

  await user.tap("Programs");
  await page.getByLabel("Search").fill("card 39");
  await page.getByRole("combobox").selectOption("A to Z");
  await expect(dialog).toContainText("14 of 409 found");
  await user.tap("Rename: Card 39");
  await page.getByLabel("New name").fill("Card 39, my own");
  await user.tap("OK", "Delete: Card 139", "Save: Card 239");
  await expect(dialog).toContainText("13 of 408 found");
  await user.findsPageSound();
  await page.screenshot({ path: test.info().outputPath("library.png") });
  await user.tap(/^Undo/);

  const [zip = ""] = await user.save(1, "Save all");
  expect(hp67(["catalog", zip])).toContain("400 programs and 1 data card in 401 files; 0 refused");
  const other = await new User(await (await browser.newContext()).newPage()).visit();
  await other.open(zip);
  await expect(other.page.getByRole("dialog")).toContainText("401 kept under Programs.");
  await other.reload();
  expect((await items(other.page)).sort()).toEqual((await items(page)).sort());
  await other.tap("Programs", /^Card 39, my own/);
  await other.press("A");
  await other.sees("39.00");
});

test("a listing is pasted while Programs is open", async ({ user, page }) => {
  await user.tap("Programs");
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "LBL A 8 RTN");
    document.activeElement?.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(page.getByRole("dialog")).toBeHidden();
  await user.press("A");
  await user.sees("8.00");
});

test("a catalogue's site is searched from a disk, and opens a program in the calculator @phone", async ({
  user,
  page,
}) => {
  const site = test.info().outputPath("site");
  hp67(["catalog", `${root}/programs`, "--site", site, "--page", fileURLToPath(address)]);
  await page.goto(pathToFileURL(`${site}/index.html`).href);
  await page.getByLabel("Search").fill("GUESS seed");
  await expect(page.getByRole("status")).toHaveText("1 of 8 found");
  await user.findsPageSound();
  await page.getByRole("link", { name: "Super Bagels" }).click();
  await user.findsPageSound();
  await page.getByRole("link", { name: "Open in the calculator" }).click();
  await expect(page).toHaveTitle(/^Super Bagels · /);
  await user.line("1 A");
  await user.sees("4.5");
});
