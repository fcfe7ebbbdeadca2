import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { hp67, test } from "./user";

test("a key is tabulated and plotted, and both are saved as the command gives them @firefox", async ({ user }) => {
  const { page } = user;
  await user.tap("Workbench", "Table");
  await page.getByRole("combobox", { name: "Key" }).selectOption("LN");
  await page.getByLabel("In steps of").fill("0.5");
  await user.tap("Tabulate");
  await expect(page.getByLabel("Numbers")).toContainText("2.302585093e+00");
  await expect(page.locator(".table [role=status]")).toContainText("x=0: Error from the key LN");
  await expect(page.getByAltText("A plot")).toHaveJSProperty("naturalWidth", 960);
  await user.findsPageSound();

  const [picture = "", numbers = ""] = [
    ...(await user.save(1, "Save the picture")),
    ...(await user.save(1, "Save the numbers")),
  ];
  const drawn = test.info().outputPath("command.svg");
  const csv = hp67(["table", "--for", "x=0..90:0.5", "--keys", "{x} LN", "--csv", "-o", drawn]);
  expect(readFileSync(numbers, "utf8")).toBe(csv);
  expect(readFileSync(picture, "utf8")).toBe(readFileSync(drawn, "utf8"));
});

test("a long table leaves the calculator free, and can be cancelled", async ({ user }) => {
  await user.paste("LBL A\nGTO A");
  await user.tap("Workbench", "Table");
  await user.page.getByLabel("To", { exact: true }).fill("1000000");
  await user.page.getByLabel("From").fill("1");
  await user.tap("Tabulate");
  await expect(user.page.getByLabel("Progress")).toHaveAttribute("value");
  await user.line("2 SQRT");
  await user.sees("1.41");
  await user.tap("Cancel");
  await expect(user.page.getByText("Cancelled.")).toBeVisible();
  await expect.poll(() => user.page.workers().length).toBe(1);
});
