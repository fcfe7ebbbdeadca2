import { expect } from "@playwright/test";
import { test } from "./user";

test("a search shows what it has found so far, and Cancel keeps that", async ({ user, page }) => {
  const results = page.locator(".results");
  await user.paste("LBL A\nSTO I\nLBL 1\nDSZ I\nGTO 1\nSQRT\nRTN");
  await user.tap("Workbench", "Examples");
  // No repair can mend the last line, so the search goes on for long.
  const transcript = "hp67 transcript 1\n> 300 A\n= 90000.00\n> 200 A\n= 40000.00\n> 1 ENTER 1 +\n= 123456.78\n";
  await page.getByRole("textbox", { name: "Transcript" }).fill(transcript);
  await user.tap("Run the transcript", "Search for a repair");
  await expect(results).toContainText("step 006: SQRT should be X^2", { timeout: 60_000 });
  await expect(page.getByRole("progressbar")).toBeVisible();
  await user.tap("Cancel");
  await expect(results).toContainText("Cancelled.");
  await user.tap("Apply");
  await expect(user.editor).toContainText("X^2");
});
