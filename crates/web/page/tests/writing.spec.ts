import { expect, type Locator } from "@playwright/test";
import { test } from "./user";

function pasteInto(editor: Locator, text: string) {
  return editor.evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

test("the editor completes a name, explains a step, and renumbers", async ({ user, page }) => {
  await user.tap("Programs", "Write a new one");
  await page.keyboard.type("@register radius\n001 LBL A\nSTO ra");
  await expect(page.getByRole("option").first()).toContainText("radius");
  await page.getByRole("option").first().click();
  await page.keyboard.type(" 2 *\n002 RTN");
  await user.tap("Format");
  await expect(user.editor).toHaveText("@register radius001 LBL A002 STO radius003 2004 *005 RTN");
  await page.locator(".is-label").hover();
  await expect(page.locator(".meaning")).toContainText("HP-97: 21 11");
  await user.findsPageSound();
});

test("a paste leaves the cursor at its end, wraps, and shows its first error @phone", async ({ user, page }) => {
  await user.tap("Programs", "Write a new one");
  await pasteInto(user.editor, `LBL A ; ${"a long comment ".repeat(20)}\n${"SIN\n".repeat(60)}`);
  await expect(page.locator(".summary")).toContainText("steps 61 of");
  await pasteInto(user.editor, `SQRY\nSTO\u00a01\n${"COS\n".repeat(60)}`);
  await expect(page.locator(".cm-lintRange-error")).toBeInViewport();
  await expect(page.locator(".remarks li").first()).toBeInViewport();
  expect(await page.locator(".cm-scroller").evaluate((text) => text.scrollWidth - text.clientWidth)).toBe(0);
  await page.keyboard.type("RTN");
  await expect.poll(async () => (await user.stored()).join()).toMatch(/SIN\nSQRY\nSTO 1\n(COS\n){60}RTN$/);
});
