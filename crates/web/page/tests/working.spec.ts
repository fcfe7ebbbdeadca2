import { expect } from "@playwright/test";
import { test } from "./user";

test("an error shows in place, and its suggestion mends it @phone", async ({ user, page }) => {
  await user.paste("001\u00a0LBL A  ; π𝑥\n002 SQRY\n003 RTN");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("SQRY");
  await user.findsPageSound();
  await user.tap("Write SQRT");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  await user.press("81 A");
  await user.sees("9.00");
});

test("typing in the editor presses no key, and loses no letter", async ({ user, page }) => {
  await user.tap("Programs", "Write a new one");
  await expect(user.editor).toBeFocused();
  await page.keyboard.type("LBL A\n12\n*\nRTN");
  await expect(page.locator(".summary")).toContainText("steps 5 of");
  await user.sees("0.00");
  await user.press("3 A");
  await user.sees("36.00");
});

test("a breakpoint halts, and Step and Back move by one @phone", async ({ user, page }) => {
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
