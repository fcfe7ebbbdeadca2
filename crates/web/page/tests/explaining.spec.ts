import { expect } from "@playwright/test";
import { test } from "./user";

test("the Explain tab shows a line's steps, and marks the current line and box @phone @firefox", async ({
  user,
  page,
}) => {
  await user.paste("LBL A\nSTO 1\nX=0?\nRTN\nX^2\nPRTX ; <b>the square</b>\nRTN");
  await user.tap("Workbench", "Explain", /if R1/);
  await expect(page.locator(".chosen span")).toHaveText(["003 X=0?", "004 RTN"]);
  await user.line("3 GTO A");
  await user.tap("Step", "Step");
  await expect(page.locator(".formulas [aria-current]")).toContainText("if R1 = 0");
  await user.findsPageSound();

  await user.tap("Picture", "Step");
  await expect(page.locator(".flow [aria-current]")).toContainText("; <b>the square</b>");
  await user.tap(/R1 = X/);
  await expect(page.locator(".chosen span")).toHaveText(["001 LBL A", "002 STO 1", "003 X=0?"]);
  await user.findsPageSound();
});
