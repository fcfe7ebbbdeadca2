import { expect } from "@playwright/test";
import { test } from "./user";

test("a damaged text is imported, and its doubt is settled with a button @phone", async ({ user, page }) => {
  await user.paste("001 *LBLA 21 11\n0O2 ST01 35 O1\n003 SIN 42\n004 RIN 24");
  await user.tap("Import the likeliest reading");
  const doubts = page.getByLabel("Errors and warnings");
  await expect(doubts).toContainText("read as: 003 SIN 42");
  await user.findsPageSound();
  await doubts.getByRole("button", { name: "COS" }).click();
  await expect(doubts).toBeEmpty();
  await user.press("60 A");
  await user.sees("0.50");
});
