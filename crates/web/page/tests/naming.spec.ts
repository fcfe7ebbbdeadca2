import { expect } from "@playwright/test";
import { test } from "./user";

test("the debugger shows the names of the source", async ({ user, page }) => {
  await user.tap("Lunar Lander");
  await user.tap("Workbench", "Debug", /^022 LBL turn/);
  await user.line("A");
  await expect(page.locator(".steps [aria-current]")).toContainText("LBL turn");
  await expect(page.getByRole("button", { name: "R3 fuel 200" })).toBeVisible();
  await user.findsPageSound();
});
