// The files that the page saves. Each way calls `act`, waits for so many files, and returns their paths.

import { expect, test, type Download, type Page } from "@playwright/test";
import { readdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";

export async function announcedDownloads(page: Page, count: number, act: () => Promise<void>): Promise<string[]> {
  const downloads: Download[] = [];
  const note = (download: Download) => downloads.push(download);
  page.on("download", note);
  await act();
  await expect.poll(() => downloads.length).toBe(count);
  page.off("download", note);
  const keep = async (download: Download) => {
    const path = test.info().outputPath(download.suggestedFilename());
    await download.saveAs(path);
    return path;
  };
  return Promise.all(downloads.map(keep));
}

/** Playwright is not told of Firefox's downloads. A file there is empty until its `.part` takes its place. */
export async function downloadsIn(folder: string, count: number, act: () => Promise<void>): Promise<string[]> {
  const isWhole = (name: string) =>
    !name.endsWith(".part") && statSync(join(folder, name), { throwIfNoEntry: false })?.size;
  await act();
  await expect.poll(() => readdirSync(folder).filter(isWhole).length).toBe(count);
  return readdirSync(folder).map((name) => {
    const path = test.info().outputPath(name);
    renameSync(join(folder, name), path);
    return path;
  });
}
