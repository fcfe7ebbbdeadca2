import { expect } from "@playwright/test";
import { readFileSync, statSync } from "node:fs";
import { address, hp67, test } from "./user";

test("the file has at most 3 MB", () => {
  expect(statSync(new URL(address)).size).toBeLessThanOrEqual(3_000_000);
});

test("a newcomer plays QueenBoard to its end @phone @firefox", async ({ user, page }) => {
  await user.sees("0.00");
  await expect(page.getByRole("button", { name: "QueenBoard" })).toBeInViewport();
  await expect(page.getByRole("button", { name: "R/S" })).toBeInViewport();
  await user.findsPageSound();
  await user.tap("QueenBoard");
  await expect(user.status).toContainText("55 A");
  for (const [move, reply] of [
    ["55", "75."],
    ["97", "127."],
    ["148", "158."],
  ] as const) {
    await user.press(`${move} A`);
    await user.sees(reply);
    await expect(page.locator(".board:visible [aria-current=true]")).toHaveText(reply.slice(0, -1));
    for (const part of [".board:visible", ".calculator svg"]) {
      await expect(page.locator(part)).toBeInViewport({ ratio: 0.98 });
    }
  }
  await user.findsPageSound();
});

test("Super Bagels on the HP-97 gives its paper, and a transcript that passes @phone @firefox", async ({ user }) => {
  await user.tap("HP-97", "Super Bagels");
  await user.press("1.23456987 EEX CHS 12 A");
  await user.sees("4.5");
  for (const answer of ["11.3214", "2.3015", "21.5234", "30.5203", "30.5223"]) {
    await user.press(`${answer.slice(-4)} E`);
    await user.sees(answer);
  }
  await user.tap("Printer TRACE");
  await user.press("5253 E");
  await user.sees("6.");
  await user.findsPageSound();
  const [paper = ""] = await user.save(1, "Save");
  expect(readFileSync(paper, "utf8")).toMatch(/ {8}11\.3214 {2}\*\*\*\n[^]*\*LBLE/);
  expect(hp67(["test", ...(await user.save(1, "Share", /^\.transcript/))])).toContain("1 passed");
});

test("on the HP-67 a guess that follows an answer at once counts whole @phone @firefox", async ({ user }) => {
  await user.tap("Super Bagels");
  await user.press("1.23456987 EEX CHS 12 A");
  await user.sees("4.5");
  for (const answer of ["11.3214", "2.3015", "21.5234"]) {
    await user.press(`${answer.slice(-4)} E`);
    await user.sees(answer);
  }
});

test("the lander's figures have labels, and no key moves as they come @phone", async ({ user, page }) => {
  await user.tap("Lunar Lander");
  const place = () => page.locator(".calculator").boundingBox();
  const before = await place();
  await user.press("A");
  for (const figure of [/height in m\s*\d+\./, /speed in m\/s\s*-\d\d\.\d/, /fuel in kg\s*200\.00/]) {
    await expect(page.locator(".figures")).toContainText(figure);
  }
  expect(await place()).toEqual(before);
  await expect(page.locator(".figures")).toBeInViewport({ ratio: 1 });
  await user.findsPageSound();
});

test("the computer's keyboard presses keys, and leaves the browser its own @firefox", async ({ user, page }) => {
  await page.keyboard.type("12\n30+");
  await user.sees("42.00");
  await page.keyboard.type("h");
  await expect(user.status).toHaveText("h …");
  await page.keyboard.press("Control+a");
  await page.keyboard.type("2");
  await user.sees("3.14");

  await page.getByRole("button", { name: "A", exact: true }).focus();
  for (const key of ["ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
  await page.keyboard.press("Enter");
  await expect(user.status).toHaveText("GTO …");
  await user.tap("Key hints");
  await expect(page.locator(".hint", { hasText: "Space" })).toBeVisible();
});

test("a program that is still loading leaves the focus to a line of keys", async ({ user, page }) => {
  const line = page.getByLabel("Line of keys");
  // In one go, so that the program cannot arrive in between.
  await page.getByRole("button", { name: "QueenBoard" }).evaluate(
    (game: HTMLElement, line) => {
      game.click();
      line.focus();
    },
    await line.evaluateHandle((element: HTMLElement) => element),
  );
  await expect(page).toHaveTitle(/QueenBoard/);
  await expect(line).toBeFocused();
  await page.keyboard.type("55 A\n");
  await user.sees("75.");
});

test("a program is keyed in, SST shows its step while down, and OFF loses only the memory @phone @firefox", async ({
  user,
  page,
}) => {
  await user.tap("PRGM mode");
  await user.press("f SST A g 9");
  await user.sees("002 32 54");
  await user.tap("PRGM mode");
  await user.press("12 A");
  await user.sees("144.00");
  await user.press("h GTO");
  await page.keyboard.down("t");
  await user.sees("001 31 25 11");
  await page.keyboard.up("t");
  await user.sees("144.00");

  await user.tap("Power");
  await user.sees("off");
  await user.tap("Power");
  await user.sees("0.00");
  await user.tap("Programs", /^My program/);
  await user.press("5 A");
  await user.sees("25.00");
});

test("a tap on a position's name moves a switch there, and no further @phone", async ({ user, page }) => {
  await user.press("42");
  const word = await page.locator(".calculator text", { hasText: /^ON$/ }).boundingBox();
  if (word) await page.mouse.click(word.x + word.width / 2, word.y + word.height / 2);
  await user.tap("PRGM mode RUN");
  await user.sees("42.");
  await user.tap("PRGM mode W/PRGM", "PRGM mode W/PRGM");
  await user.sees("000");
});

test("a switch slides under a finger and under the mouse @phone", async ({ user, page, hasTouch }) => {
  const {
    x = 0,
    y = 0,
    width = 0,
    height = 0,
  } = (await page.getByLabel("PRGM mode", { exact: true }).boundingBox()) ?? {};
  const touchScreen = await page.context().newCDPSession(page);
  async function slide(from: number, to: number): Promise<void> {
    const at = (share: number) => ({ x: x + width * share, y: y + height / 2 });
    if (hasTouch) {
      await touchScreen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [at(from)] });
      await touchScreen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [at(to)] });
      await touchScreen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      return;
    }
    await page.mouse.move(at(from).x, at(from).y);
    await page.mouse.down();
    await page.mouse.move(at(to).x, at(to).y, { steps: 3 });
    await page.mouse.up();
  }
  await slide(0.8, 0.1);
  await user.sees("000");
  // Against its stop, it stays.
  await slide(0.6, 0.1);
  await user.press("1");
  await user.sees("001 01");
  await slide(0.2, 0.9);
  await user.sees("0.00");
});

test("after a click on a control, Enter and Space are the calculator's @firefox", async ({ user, page }) => {
  await user.paste("@title Two more\n2 + R/S");
  await user.press("5");
  await user.tap("Real pace");
  await page.keyboard.press("Space");
  await user.sees("7.00");
  await user.press("3");
  await user.tap("Programs", "Close");
  await page.keyboard.press("Enter");
  await user.sees("3.00");
  await expect(page.getByRole("button", { name: "Real pace" })).toHaveAttribute("aria-pressed", "true");
});

test("a pause takes keys, and the real pace takes its time", async ({ user, page }) => {
  await user.paste("LBL A\nCF 3\nLBL 1\nPAUSE\nF? 3\nGTO 2\nGTO 1\nLBL 2\n2\n*\nPRTX\nRTN");
  await user.tap("Real pace");
  await user.press("A");
  // This looks at every frame, and so leaves the key all of the pause's second.
  await page.waitForFunction(() => document.querySelector(".status")?.textContent.includes("Pause"));
  await page.keyboard.type("7");
  await user.sees("14.00");
  await expect(user.status).toContainText("Still showing a result");
  await expect(user.status).not.toContainText("Still showing a result");
});

test("an endless printing loop leaves the page alive, and its paper bounded", async ({ user, page }) => {
  await user.tap("HP-97");
  await user.paste("LBL A\n1\n+\nPRTX\nGTO A");
  await user.press("A");
  await expect(page.locator(".tape")).toContainText(/\d{6}\.00/);
  await user.press("R/S");
  await expect(user.status).toContainText("Stopped");
  const [paper = ""] = await user.save(1, "Save");
  expect(readFileSync(paper, "utf8").split("\n").length).toBeLessThanOrEqual(100_001);
});
