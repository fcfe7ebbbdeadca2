import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { hp67, root, test, unzipped } from "./user";

const file = (name: string, text: string | Buffer) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const TWO = "Square\n\n001 LBL A\n002 x²\n003 RTN\n\nHalve\n\n001 LBL A\n002 2\n003 ÷\n004 RTN\n";

test("among a post's listings the user chooses @phone @firefox", async ({ user, page }) => {
  await user.paste(TWO);
  await expect(page.getByRole("dialog")).toContainText("Which listing");
  await user.findsPageSound();
  await user.tap(/^4 steps/);
  await user.press("9 A");
  await user.sees("4.50");
});

test("a program is saved in every format, and opens again from each", async ({ user, page }) => {
  await user.tap("Super Bagels", "Share");
  const formats = await page.locator(".formats").first().locator("b").allTextContents();
  await user.tap("Close");
  expect(formats.length).toBeGreaterThanOrEqual(4);
  for (const format of formats) {
    const paths = await user.save(1, "Share", new RegExp(`^\\${format} `));
    expect(hp67(["catalog", ...paths, `${root}/programs/super-bagels.hp67`])).toContain("1 program and");
    await user.tap("Power", "Power");
    await user.open(paths);
    await expect(page).toHaveTitle(/Super.Bagels/i);
    await user.line("1 A");
    await user.sees("4.5");
  }
});

test("dropped files are kept, but for one that is refused by name", async ({ user, page }) => {
  const files = {
    "one.hp67": "LBL A 1 RTN",
    "two.txt": "001 LBL A\n002 2\n003 RTN",
    "photo.jpg": "\0\x01\x02\0".repeat(50),
  };
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(user.status).toContainText("photo.jpg: this is a binary file");
  await expect(page.getByRole("dialog")).toContainText(/not kept:\s+photo.jpg/);
  await user.tap("two");
  await user.press("A");
  await user.sees("2.00");
  await user.open(file("huge.txt", Buffer.alloc((4 << 20) + 5, "1\n")));
  await expect(user.status).toContainText("huge.txt: the file is larger than the limit of 4 MiB");
});

test("W/DATA writes a card, which is read, merged, saved and named in a transcript @phone @firefox", async ({
  user,
  page,
}) => {
  await user.press("7 STO 1 8 STO 2 f ENTER↑");
  await user.sees("Crd");
  await user.tap("Insert a blank card", "Power", "Power");
  await user.press("5 STO 2 1 h STO g ENTER↑");
  await expect(user.status).toContainText("MERGE waits");
  await user.tap("Programs");
  await user.findsPageSound();
  await user.tap(/^Data card/);
  await user.press("RCL 1 RCL 2 ×");
  await user.sees("35.00");
  const [transcript = ""] = await user.save(1, "Share", /^\.transcript/);
  expect(hp67(["test", unzipped(transcript)])).toContain("1 passed");

  const card = await user.save(1, "Programs", "Save: Data card", /^\.crd/);
  await user.tap("Close");
  await user.open(card);
  await expect(user.status).toContainText("card reader");
  await user.press("RCL 2");
  await user.sees("8.00");
  await expect(page.getByRole("alert")).toBeEmpty();
});

test("MERGE puts one program after another", async ({ user }) => {
  await user.paste("LBL B 3 * RTN");
  await user.paste("LBL A 2 + RTN");
  await user.line("GTO .004 MERGE");
  await expect(user.status).toContainText("MERGE waits");
  await user.tap("Programs", /^Pasted listing (?!2 )/);
  await user.press("1 A B");
  await user.sees("9.00");
});

test("a reading in doubt is refused until it is allowed @phone", async ({ user, page }) => {
  await user.paste("001 LBL A  31 25 11\n002 SIN    31 63\n003 RTN    35 22");
  await expect(user.status).toContainText("not loaded");
  await expect(page.locator(".cm-lintRange-error")).toContainText("SIN");
  await expect(page.locator(".remarks")).toContainText("COS");
  await user.findsPageSound();
  await user.tap("Allow code-mismatch");
  await user.reload();
  await user.press("30 A");
  await user.sees("0.50");
});

test("source with 4,000 lines of comment opens", async ({ user }) => {
  await user.open(file("long.hp67", `${"; a line of comment\n".repeat(4000)}LBL A 3 RTN`));
  await expect(user.page).toHaveTitle(/long/);
  await user.press("A");
  await user.sees("3.00");
});

test("markup in a program stays text", async ({ user, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const source = readFileSync(`${root}/programs/queenboard.hp67`, "utf8");
  await user.open(file("x.hp67", `; ${markup}\n${source.replace("@title QueenBoard", `@title ${markup}`)}`));
  await expect(page.getByRole("heading", { name: markup })).toBeVisible();
  await user.tap("Programs");
  await expect(page.locator("img")).toHaveCount(0);
});

test("a pasted page's table keeps its rows @phone", async ({ user, page }) => {
  const rows = [
    ["Step", "Instructions", "Input Data/Units", "Keys", "Output Data/Units"],
    ["1", "Key in the length of a side of the square", "side", "A", "area"],
    ["2", "For another square, go back to the first step", "side", "A", "area"],
  ];
  await user.paste(`Squares\n\n${rows.map((row) => row.join("\t")).join("\n")}\n\n001 LBL A\n002 x²\n003 RTN\n`);
  await expect(page.locator(".instructions tr")).toHaveCount(3);
  await expect(page.locator(".instructions td")).toHaveText(rows.flat());
  await user.findsPageSound();
});
