import { expect, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { card, downloaded, enter, inProject, pick, picture, press, program, test } from "./station";

type Pixel = [number, number];
type Axis = Record<"first" | "second", { at: Pixel; value: number }>;
const scan = JSON.parse(readFileSync(inProject("examples/charts/scan/chart.json"), "utf8")) as {
  x: Axis;
  y: Axis;
  curves: { value: number; clicks: Pixel[] }[];
};

async function clickPicture(page: Page, [x, y]: Pixel) {
  const overlay = page.locator(".picture-view svg");
  const scale = (await overlay.boundingBox())!.width / 900;
  await overlay.click({ position: { x: x * scale, y: y * scale } });
}

const readout = async (page: Page) => Number(await card(page, "Read a value").locator(".readout .value").innerText());

test("rates a gear pair by each method, and a table of them", async ({ page }) => {
  await page.getByRole("link", { name: "Gear" }).click();
  await enter(page, "Speed", "10 m/s");
  await enter(page, "Accuracy", "8");
  const agma = page.getByRole("group", { name: "AGMA 2101" });
  await expect(agma).toContainText("1.269");
  await enter(page, "Speed", "40 m/s");
  await expect(agma).toContainText("ends at 34.34 m/s");
  await enter(page, "Module", "4");
  await expect(page.getByLabel("Module", { exact: true })).toHaveAttribute("aria-invalid", "true");

  await press(page, "Example");
  await page.reload();
  await expect(page.getByRole("group", { name: "ISO 6336-1 B" })).toContainText(/1\.1\d\d/);
  await pick(page, "Rate a table", inProject("examples/gears/list.csv"));
  await expect(card(page, "Many gears")).toContainText("Compressor");
  await press(page, "Train and compare");
  await expect(card(page, "Networks")).toContainText("RBF, K-means");
  await picture(page, "gear");
});

test("fits a table of points, reads it and exports it", async ({ page }) => {
  await page.getByRole("link", { name: "Charts" }).click();
  await pick(page, "Fit a table", inProject("examples/charts/friction.csv"));
  await enter(page, "Reynolds", "3e5");
  await enter(page, "roughness", "0.002");
  expect(await readout(page)).toBeCloseTo(0.02403, 4);
  await picture(page, "chart-table");
  await enter(page, "Reynolds", "100");
  await expect(card(page, "Read a value")).toContainText("outside the chart");
  execFileSync("python3", [await downloaded(page, "Python")]);

  await page.getByRole("link", { name: "All charts" }).click();
  await picture(page, "chart-list");
  await press(page, "Delete");
  await press(page, "Undo");
  await expect(page.getByRole("link", { name: "friction" })).toBeVisible();
});

test("traces a skewed scan, keeps the work and repeats it on the command line", async ({ page }, info) => {
  await page.getByRole("link", { name: "Charts" }).click();
  await pick(page, "Trace a picture", inProject("examples/charts/scan/picture.png"));
  await expect(page.locator(".picture-view svg")).toHaveAttribute("viewBox", "0 0 900 640");
  const marks = { x1: scan.x.first, x2: scan.x.second, y1: scan.y.first, y2: scan.y.second };
  for (const [label, { at, value }] of Object.entries(marks)) {
    await clickPicture(page, at);
    await enter(page, `Value at ${label}`, String(value));
  }
  await expect(page.getByText(/A skew of (0\.9|1\.0)\d° is corrected/)).toBeVisible();
  for (const [i, { value, clicks }] of scan.curves.slice(1, 5).entries()) {
    await press(page, "Add a curve");
    await enter(page, `Value of curve ${i + 1}`, String(value));
    for (const at of clicks) await clickPicture(page, at);
  }
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();

  await page.reload();
  await enter(card(page, "Read a value"), "x", "10");
  await enter(card(page, "Read a value"), "parameter", "8");
  const shown = await readout(page);
  expect(Math.abs(shown - 1.26926)).toBeLessThan(0.005);
  await picture(page, "chart-picture");

  const folder = info.outputPath("work");
  execFileSync("unzip", ["-q", await downloaded(page, "All the work"), "-d", folder]);
  execFileSync(program, ["chart", "fit", `${folder}/chart-1/chart.json`, "--output", `${folder}/model.json`]);
  const again = execFileSync(program, ["chart", "eval", `${folder}/model.json`, "--at", "10, 8", "--json"]);
  expect((JSON.parse(again.toString()) as { values: number[] }).values[0]).toBeCloseTo(shown, 4);
});
