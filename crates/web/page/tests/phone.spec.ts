// The smallest screens, upright and sideways.

import { expect, type Locator } from "@playwright/test";
import { test } from "./user";

const SIDEWAYS = [
  { width: 740, height: 360 },
  { width: 667, height: 375 },
  { width: 568, height: 320 },
];

async function expectWhole(...parts: Locator[]): Promise<void> {
  // Parts of a pixel may be cut off.
  for (const part of parts) await expect(part).toBeInViewport({ ratio: 0.98 });
}

for (const model of ["HP-67", "HP-97"]) {
  test(`a phone held sideways shows the display and every key of the ${model}`, async ({ user, page }) => {
    await user.tap(model, "Super Bagels");
    for (const size of SIDEWAYS) {
      await page.setViewportSize(size);
      await expect(page.locator("body")).toHaveAttribute("data-layout", /sideways/);
      await expectWhole(user.status, page.locator(".leds"), page.locator(".calculator svg"));
      const sides = await page
        .locator(".calculator button:not(.switch)")
        .evaluateAll((keys) => keys.flatMap((key) => [key.clientWidth, key.clientHeight]));
      expect(Math.min(...sides)).toBeGreaterThanOrEqual(28);
      await user.findsPageTidy();
    }
    await user.press("1 A");
    await user.sees("4.5");
    await user.tap("PRGM mode");
    await user.findsPageSound();
  });

  test(`QueenBoard's board is in view with the keys of the ${model}`, async ({ user, page }) => {
    await user.tap(model, "QueenBoard");
    await expectWhole(page.locator(".board:visible"), page.locator(".calculator svg"));
    for (const size of SIDEWAYS) {
      await page.setViewportSize(size);
      await expect(page.locator("body")).toHaveAttribute("data-layout", /sideways/);
      await expectWhole(page.locator(".board:visible"), page.locator(".calculator svg"));
      await user.findsPageTidy();
    }
  });

  test(`nothing scrolls sideways at 320 px on the ${model}`, async ({ user, page }) => {
    const long = "Supercalifragilistic".repeat(4);
    const look = async (...names: (string | RegExp)[]) => {
      for (const name of names) {
        await user.tap(name);
        await user.findsPageTidy();
      }
    };
    await look(model);
    const source = `; ${long} \`${long}\`\n\n@title ${long}\n@key A ${long}\n@register ${long.slice(0, 24)}\n`;
    await user.paste(`${source}LBL A ; ${long}\nSTO ${long.slice(0, 24)}\nPRTX\nX=0?\nGTO B\nRTN`);
    await user.line("1.234567891 CHS EEX 55 CHS A");
    await user.line(long);
    await look("Workbench", "Debug", "Explain", "Picture", "Examples", "Take my keys so far", "Run the transcript");
    await expect(page.locator(".results")).toContainText("Example 1");
    await look("Table", "Tabulate");
    await expect(page.getByLabel("Numbers")).toBeVisible();
    await look("Share", /^Make a link/, "Close", "Programs", /^Save: /, /^Rename: /, /^Delete: /, "Paste a listing");
    await look("Close", "Programs", /^Lunar Lander/, "Debug", "Explain", "Formulas", "Program");
  });
}

test("Debug shows its buttons, the reason for a halt and the registers in one screen", async ({ user, page }) => {
  await user.tap("Lunar Lander", "Workbench", "Debug", /^R3 fuel/);
  await user.line("A");
  await user.tap("Debug");
  const reason = page.locator(".reason");
  const always = [page.locator(".debugger .row"), reason, page.locator(".steps [aria-current]")];
  await expect(reason).toContainText("R3");
  await expectWhole(...always, page.locator(".registers button").first(), page.locator(".registers button").last());
  await user.findsPageSound();
  for (const size of SIDEWAYS) {
    await page.setViewportSize(size);
    await expect(page.locator("body")).toHaveAttribute("data-layout", /sideways/);
    await user.tap("Debug", "Step");
    await user.findsPageTidy();
    await expectWhole(...always, page.locator(".registers button").first(), page.locator(".registers button").last());
  }
});

test("the picture of a program fits the screen until it is enlarged", async ({ user, page }) => {
  const width = () => page.locator(".flow svg").evaluate((picture) => picture.clientWidth);
  await user.tap("QueenBoard", "Workbench", "Explain", "Picture");
  expect(await width()).toBeLessThan(320);
  await user.tap("Enlarge");
  expect(await width()).toBeGreaterThan(320);
});

test("a typo in the line of keys leaves Stop in view", async ({ user, page }) => {
  await user.paste("LBL A\nPAUSE\nGTO A");
  await user.line("A");
  await user.line("SQRY");
  await expect(user.status).toContainText("SQRY");
  await expectWhole(page.getByRole("button", { name: "Stop" }));
  await user.findsPageTidy();
  await user.tap("Stop");
  await expect(user.status).toContainText("Stopped");
});
