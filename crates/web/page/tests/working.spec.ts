import { expect } from "@playwright/test";
import { hp67, test } from "./user";

test("an error shows in place, and its suggestion mends it @phone @firefox", async ({ user, page }) => {
  await user.paste("001\u00a0LBL A  ; π𝑥\n002 SQRY\n003 RTN");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("SQRY");
  await user.findsPageSound();
  await user.tap("Write SQRT");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  await user.press("81 A");
  await user.sees("9.00");
});

test("typing in the editor presses no key, and loses no letter @firefox", async ({ user, page }) => {
  await user.tap("Programs", "Write a new one");
  await expect(user.editor).toBeFocused();
  await page.keyboard.type("LBL A\n12\n*\nRTN");
  await expect(page.locator(".summary")).toContainText("steps 5 of");
  await user.sees("0.00");
  await user.press("3 A");
  await user.sees("36.00");
});

test("Undo and Redo cover typed and keyed edits, and a reload leaves nothing to undo", async ({ user, page }) => {
  await user.paste("LBL A\nRTN ; done");
  await user.tap("Workbench");
  await user.editor.fill("LBL A\nSIN\nRTN ; done");
  await user.line("GTO .002 PRGM CHS RUN");
  await expect(user.editor).toHaveText("LBL ASINCHSRTN ; done");
  await user.editor.press("Control+z");
  await expect(user.editor).toHaveText("LBL ASINRTN ; done");
  await user.tap("Examples");
  await page.keyboard.press("Control+z");
  expect(await user.stored()).toEqual(["LBL A\nRTN ; done"]);
  await user.tap("Program", "Redo");
  await expect(user.editor).toHaveText("LBL ASINRTN ; done");

  await user.reload();
  await user.tap("Workbench");
  await user.editor.press("Control+z");
  expect(await user.stored()).toEqual(["LBL A\nSIN\nRTN ; done"]);
  await expect(user.editor).toHaveText("LBL ASINRTN ; done");
});

test("a breakpoint halts, and Step and Back move by one @phone @firefox", async ({ user, page }) => {
  await user.paste("LBL A\nSTO 1\nX^2\nSF 1\nRTN");
  await user.tap("Workbench", "Debug", /^003 X\^2/);
  await user.press("7 A");
  await expect(page.locator("[aria-current]")).toContainText("003");
  await expect(page.getByRole("button", { name: "R1 7" })).toBeVisible();
  await user.findsPageSound();
  await user.tap("Step");
  await user.sees("49.00");
  await user.tap("Back");
  await user.sees("7.00");
  await user.tap("Continue");
  await expect(page.locator(".state")).toContainText("flags set: 1");
});

const PAGE = `Cube

Keystrokes      Outputs
3 [A]           27.00
5 [A]           125.00
4 [A]           64.00

001 LBL A
002 ENTER
003 X^2
004 *
005 RTN
`;

for (const [where, slip] of [
  ["a step", PAGE.replace("LBL A", "LBL a")],
  ["an example", PAGE.replace("5 [A]", "6 [A]")],
] as const) {
  test(`a slip in ${where} is found and repaired @phone @firefox`, async ({ user, page }) => {
    const results = page.locator(".results");
    await user.paste(slip);
    await user.tap("Workbench", "Examples", "Run its own examples");
    await expect(results).toContainText("fails");
    await user.tap("Search for a repair");
    await expect(results).toContainText("should be");
    await user.findsPageSound();
    await user.tap("Apply");
    await expect(results).toHaveText("Example 1 passes.");
    expect(await user.stored()).toEqual([PAGE]);
    await user.tap("Undo");
    expect(await user.stored()).toEqual([slip]);
  });
}

test("an example that never ends leaves the calculator free, and can be cancelled", async ({ user, page }) => {
  await user.paste("LBL A\nGTO A");
  await user.tap("Workbench", "Examples");
  const transcript = "hp67 transcript 1\nmax-steps: 1000000000000\n> A\n= 1.00\n";
  await page.getByRole("textbox", { name: "Transcript" }).fill(transcript);
  await user.tap("Run the transcript");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await user.line("6 ENTER 7 *");
  await user.sees("42.00");
  await user.tap("Cancel");
  await expect(page.locator(".results")).toHaveText("Cancelled.");
});

test("a published page tests itself", async ({ user }) => {
  await user.tap("QueenBoard");
  for (const form of [/^\.html /, /^\.md /, /^\.txt /]) {
    expect(hp67(["test", ...(await user.save(1, "Share", form))])).toContain(" 0 failed");
  }
});
