import { expect } from "@playwright/test";
import { test } from "./user";

test("what a message quotes is set as code, wherever it is shown @firefox", async ({ user, page }) => {
  const quoted = (place: string) => page.locator(`${place} code`).first();
  await user.line("SQRY");
  await expect(quoted("main .status")).toHaveText("SQRY");
  await user.line("<b>x");
  await expect(quoted("main .status")).toHaveText("<b>x");
  await user.findsPageTidy();

  await user.paste("001 LBL A\n002 SQRY\n003 RTN");
  await expect(quoted(".remarks")).toHaveText("SQRY");
  await page.locator(".cm-lintRange-error").hover();
  await expect(quoted(".cm-tooltip-lint")).toHaveText("SQRY");
  await user.findsPageTidy();

  await user.editor.fill("LBL A\nP<>S\nR/S\nSTO 1\nRTN");
  await user.tap("Explain");
  await expect(quoted(".formulas")).toHaveText("swap banks");
  await user.tap("Examples");
  await page.getByRole("textbox", { name: "Transcript" }).fill("hp67 transcript 1\n> SQRY\n= 1.00\n");
  await user.tap("Run the transcript");
  await expect(quoted(".results")).toHaveText("SQRY");
  await user.tap("Table");
  await page.getByLabel("As keys").fill("{x} SQRY");
  await user.tap("Tabulate");
  await expect(quoted(".table")).toHaveText("SQRY");
  await user.findsPageTidy();
});

test("a backtick of the user's own stays", async ({ user, page }) => {
  await user.paste("; Ann`s and Bob`s program: press `5 A`.\n\n@title Ann`s `best`\nLBL A 2 * RTN");
  await expect(page.getByRole("heading", { name: "Ann`s `best`" })).toBeVisible();
  await expect(page.locator(".instructions p")).toHaveText("Ann`s and Bob`s program: press 5 A.");
});
