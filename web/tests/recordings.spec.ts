import { expect, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { card, downloaded, enter, inProject, pick, picture, press, program, test } from "./station";

const view = (page: Page, name: string) => page.getByRole("navigation", { name: "Views" }).getByRole("link", { name, exact: true }).click();

test("a recording shows the same views and diagnosis as the command line", async ({ page }, info) => {
  const fan = inProject("examples/fan/as-found.csv");
  await page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name: "Recordings" }).click();
  await picture(page, "recordings");
  await pick(page, "Open a file", fan);
  await expect(page.getByRole("img", { name: "inboard, close up" })).toBeVisible();

  await view(page, "Diagnosis");
  await expect(page.getByRole("status").filter({ hasText: "this looks like unbalance" })).toBeVisible();
  await enter(page, "Critical", "900 rpm; 1550 rpm");
  await expect(card(page, "inboard")).toContainText("1550 rpm");
  await expect(card(page, "inboard")).toContainText("unbalance is possible");
  await picture(page, "diagnosis");

  await view(page, "Spectrum");
  await page.getByLabel("Orders").check();
  await enter(page, "Unit", "mm/s");
  const command = ["spectrum", fan, "--orders", "--unit", "mm/s", "--csv", info.outputPath("spectrum.csv")];
  await expect(page.locator("pre")).toHaveText(execFileSync(program, command, { encoding: "utf8" }));
  expect(readFileSync(await downloaded(page, "CSV"), "utf8")).toBe(readFileSync(info.outputPath("spectrum.csv"), "utf8"));
  await picture(page, "spectrum");

  await view(page, "Orbit");
  await expect(page.getByRole("alert")).toContainText("name them with “Channel”");

  // Two probes, with no time, units or tach.
  const rows = Array.from({ length: 4000 }, (_, k) => `${30 * Math.cos(k / 8)},${10 * Math.sin(k / 8)}`);
  writeFileSync(info.outputPath("bare probes.csv"), ["x,y", ...rows].join("\n"));
  await pick(page, "Open a file", info.outputPath("bare probes.csv"));
  await expect(page.getByRole("img", { name: "Orbit" })).toBeVisible();
  await picture(page, "orbit");
  await view(page, "Full spectrum");
  await expect(page.getByRole("alert")).toContainText("“Rate”");
  await page.getByText("More", { exact: true }).click();
  await enter(page, "Rate", "1000 Hz");
  await expect(page.locator("pre")).toContainText(/19\.89 Hz +- +20\.0 pk/);
  await view(page, "Waterfall");
  await expect(page.locator("pre")).toContainText("spectra against time");
  await picture(page, "waterfall");

  page.once("dialog", (dialog) => void dialog.accept());
  await press(page, "Remove this copy");
  await expect(page.getByLabel("Recording", { exact: true }).getByRole("option")).toHaveText([/Choose/, "as-found.csv"]);
});
