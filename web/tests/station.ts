import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const program = inProject("build/heavyspot");

/** Each test has a station of its own, and fails on any script error or any request to another address. */
export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  baseURL: async ({}, use, info) => {
    const station = spawn(program, [
      "station",
      "--port",
      "0",
      "--no-browser",
      "--workspace",
      info.outputPath("workspace"),
    ]);
    const [line] = (await once(createInterface(station.stderr), "line")) as [string];
    await use(/http\S+/.exec(line)?.[0]);
    station.kill();
    expect(await once(station, "exit")).toEqual([0, null]);
  },
  page: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "request",
      (request) =>
        request.url().startsWith("http") && !request.url().startsWith(baseURL!) && faults.push(request.url()),
    );
    await page.goto("/");
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const press = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true }).click();

export const step = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Steps" }).getByRole("link", { name }).click();

export const card = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

export async function enter(within: Page | Locator, label: string, text: string) {
  const field = within.getByLabel(label, { exact: true });
  await field.fill(text);
  await field.press("Enter");
}

export async function pick(page: Page, button: string, files: string | string[]) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, button)]);
  await chooser.setFiles(files);
}

export async function downloaded(page: Page, button: string) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return download.path();
}

export const reportText = async (page: Page) =>
  execFileSync("pdftotext", ["-layout", await downloaded(page, "PDF report"), "-"], { encoding: "utf8" });

/** With SCREENSHOTS=FOLDER, pictures the page on a desktop and a tablet, in both themes. */
export async function picture(page: Page, name: string) {
  const folder = process.env.SCREENSHOTS;
  if (!folder) return;
  await expect(page.locator("progress:not([value])")).toHaveCount(0);
  for (const [device, width] of [
    ["tablet", 820],
    ["desktop", 1400],
  ] as const) {
    await page.setViewportSize({ width, height: 900 });
    for (const theme of ["dark", "light"]) {
      await press(page, `Use the ${theme} theme`);
      await page.evaluate(() => scrollTo(0, 0));
      await page.screenshot({ path: `${folder}/${name}-${device}-${theme}.png`, fullPage: true });
    }
  }
}
