import { defineConfig } from "@playwright/test";
import { chromium } from "../playwright.config";

export default defineConfig({
  timeout: 0,
  expect: { timeout: 600_000 },
  workers: 1,
  reporter: "dot",
  outputDir: "../test-results",
  use: chromium,
});
