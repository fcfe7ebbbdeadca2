import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function onPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** The system's Chromium if there is one, and otherwise Playwright's own. The headless shell opens a page sooner. */
export const chromium = {
  launchOptions: {
    executablePath: process.env.CHROMIUM ?? onPath("chromium-headless-shell", "chromium"),
    args: ["--disable-gpu", "--disable-quic"],
  },
};

/** Firefox as Mozilla ships it, over WebDriver BiDi. Playwright's own is a patched one. */
const firefox = {
  browserName: "firefox",
  channel: "moz-firefox",
  launchOptions: {
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
    downloadsPath: join(import.meta.dirname, "test-results", `downloads-${process.env.TEST_WORKER_INDEX ?? ""}`),
    firefoxUserPrefs: {
      // Playwright relaxes this, and the page must work from a disk without that.
      "security.fileuri.strict_origin_policy": true,
      // Playwright turns off updates and telemetry. This is the rest of Firefox's own networking.
      "browser.region.network.url": "",
      "dom.push.connection.enabled": false,
      "network.captive-portal-service.enabled": false,
      "network.dns.disabled": true,
      "network.trr.mode": 5,
    },
  },
} as const;

const desktop = { viewport: { width: 1440, height: 900 } };
const phone = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };

export default defineConfig({
  testDir: "tests",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  workers: 2,
  fullyParallel: true,
  forbidOnly: true,
  reporter: "list",
  use: { actionTimeout: 30_000 },
  projects: [
    { name: "desktop", testIgnore: "phone.spec.ts", use: { ...chromium, ...desktop } },
    { name: "phone", grep: /@phone|phone\.spec/, use: { ...chromium, ...phone } },
    { name: "firefox", grep: /@firefox/, use: { ...firefox, ...desktop } },
  ],
});
