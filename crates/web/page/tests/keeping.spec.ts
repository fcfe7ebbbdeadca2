import { expect } from "@playwright/test";
import { User, hp67, test, unzipped } from "./user";

test("a reload brings back the stack, a pending return, a half-keyed number and the paper @phone @firefox", async ({
  user,
  page,
}) => {
  await user.tap("HP-97");
  await user.paste("LBL A\nGSB 1\n+\nRTN\nLBL 1\nPRTX\nR/S\nRTN");
  await user.press("30 A 1");
  await user.sees("1.");
  await user.reload();
  await user.sees("1.");
  await user.press("2 R/S");
  await user.sees("42.00");
  await expect(page.locator(".tape")).toHaveText("30.00 ***");
  const [transcript = ""] = await user.save(1, "Share", /^\.transcript/);
  expect(hp67(["test", unzipped(transcript)])).toContain("1 passed");
});

test("the lander's game goes on after a reload during a pause", async ({ user, page }) => {
  await user.tap("Lunar Lander");
  await user.line("A");
  await page.waitForFunction(() => document.querySelector(".status")?.textContent.includes("Pause"));
  await user.reload();
  // It falls freely, turn after turn, and crashes.
  await expect(page.locator(".tape")).toContainText(/^600\.\s+-40\.0\s+200\.00\s+427\./);
  await user.sees("-59.53");
});

test("a change of model inside a subroutine keeps the return @phone", async ({ user }) => {
  await user.paste("LBL A GSB 1 100 + RTN LBL 1 R/S RTN");
  await user.press("A");
  await user.tap("HP-67", "HP-97");
  await user.press("5 R/S");
  await user.sees("105.00");
});

test("a name that is typed before the first step survives a reload", async ({ user, page }) => {
  await user.tap("Programs", "Write a new one");
  await page.getByLabel("Name of the program").pressSequentially("Loan table");
  await user.stored();
  await user.reload();
  await user.tap("Workbench");
  await user.editor.fill("LBL A 7 RTN");
  expect(await user.save(1, "Share", /^\.hp67 /)).toEqual([expect.stringContaining("loan-table.hp67")]);
});

test("cleared storage is noticed, and storage that may not last is told of", async ({ user, page }) => {
  await page.evaluate(() => (navigator.storage.persist = () => Promise.resolve(false)));
  await user.paste("LBL A 6 RTN");
  await expect(page.locator(".caution")).toContainText("not granted lasting storage");
  await page.evaluate(() => {
    localStorage.clear();
    dispatchEvent(new Event("focus"));
  });
  await expect(user.status).toContainText("had cleared");
  expect(await user.stored()).toEqual(["LBL A 6 RTN"]);
});

test("two tabs that edit one program keep a version each", async ({ user, context }) => {
  await user.paste("LBL A 1 RTN");
  await expect(user.page).toHaveTitle(/Pasted/);
  const other = await new User(await context.newPage()).visit();
  for (const [who, digit] of [
    [user, "2"],
    [other, "3"],
  ] as const) {
    await who.tap("Workbench");
    await who.editor.fill(`LBL A ${digit} RTN`);
    await who.press("A");
    await who.sees(`${digit}.00`);
  }
  await user.reload();
  await user.press("A +");
  await user.sees("4.00");
  await user.tap("Programs");
  await expect(user.page.getByRole("button", { name: /^Pasted listing/ })).toHaveCount(2);
});

test("an edit of a built-in program is kept when another is loaded", async ({ user }) => {
  await user.tap("QueenBoard");
  await user.line("PRGM LBL B 7 RTN RUN");
  await user.tap("Programs", /^Super Bagels/, "Programs", /^QueenBoard \(edited\)/);
  await user.press("B");
  await user.sees("7.");
});

test("full storage is reported, and the work is stored once there is room", async ({ user, page }) => {
  await page.evaluate(() => {
    for (let size = 1 << 22; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`filler${size}`, "x".repeat(size));
      } catch {
        // A smaller piece may still fit.
      }
    }
  });
  await user.paste("LBL A 6 RTN");
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await page.evaluate(() => localStorage.removeItem(`filler${1 << 22}`));
  await user.press("A");
  await expect(page.getByRole("alert")).toBeEmpty();
  await user.reload();
  await user.sees("6.00");
});

test("blocked storage is reported, and the calculator works", async ({ user, page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
  await user.reload();
  await expect(page.getByRole("alert")).toContainText("blocks storage");
  await user.press("6 ENTER↑ 7 ×");
  await user.sees("42.00");
});

test("a damaged state is reported and put aside, and the programs stay", async ({ user, page }) => {
  await user.paste("LBL A 6 RTN");
  await expect(page).toHaveTitle(/Pasted/);
  await page.evaluate(() => sessionStorage.setItem("hp67.state", '{"version":1,"on'));
  await user.reload();
  await expect(user.status).toContainText("The stored state is damaged");
  await user.save(1, "Programs", "Save: A stored record");
  await user.tap(/^Pasted listing/);
  await user.press("A");
  await user.sees("6.00");
});

test("a link carries a program and does not start it @phone @firefox", async ({ user, page }) => {
  await user.paste("@title Nine\nLBL A\n9\nRTN");
  await user.tap("Share");
  await user.findsPageSound();
  await user.tap(/^Make a link/);
  await expect(page.getByRole("group", { name: "Contents" })).toHaveText("@title Nine LBL A 9 RTN");
  await user.findsPageSound();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  expect(link).toMatch(/^hp67\.html#/);
  const hash = link.slice(link.indexOf("#"));
  await page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
  await page.goto("about:blank");
  await user.visit(hash);
  await expect(page).toHaveTitle(/Nine/);
  await user.sees("0.00");
  await user.press("A");
  await user.sees("9.00");
  await user.visit(hash.slice(0, -5));
  await expect(user.status).toContainText("damaged or cut short");
});
