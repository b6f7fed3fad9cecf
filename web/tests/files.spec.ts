import { expect, type Page } from "@playwright/test";
import { writeFileSync } from "node:fs";
import { card, enter, inProject, pick, picture, press, step, test } from "./station";

async function startRuns(page: Page) {
  await enter(page, "Machine", "Pump 7");
  await press(page, "Clockwise");
  await press(page, "Against rotation");
  await press(page, "Lag");
  await step(page, "Runs");
}

test("a MAT file of several runs asks which is meant, and how its time runs", async ({ page }) => {
  await startRuns(page);
  await press(page, "Upload");
  await pick(page, "Choose a recording", inProject("tests/validation/recordings/cells.mat"));
  await expect(page.getByLabel("Which recording?")).toBeVisible();
  await picture(page, "runs-choose");
  await page.getByLabel("Which recording?").selectOption("runs{2}");
  await enter(page, "Column of intervals", "3");
  await page.getByLabel("That column is in").selectOption("us");
  await expect(card(page, "Run as found")).toContainText("6000 rpm");
});

test("tables of vectors serve as runs", async ({ page }, info) => {
  const table = (name: string, vector: string) => {
    writeFileSync(info.outputPath(name), `rpm,amplitude,phase\n500,1,0\n1500,${vector}\n3000,${vector}\n`);
    return info.outputPath(name);
  };
  await startRuns(page);
  await press(page, "Table of vectors");
  await enter(page, "Speeds to use", "1500 rpm; 3000 rpm");
  await pick(page, "Choose a table", table("found.csv", "4,0"));
  await expect(card(page, "Run as found")).toContainText("3000 rpm");
  await enter(page, "Weights in A", "10 g @ 0");
  await pick(page, "Choose a table", table("trial.csv", "5.657,45"));
  await expect(card(page, "Run trial A")).toContainText("5.66");
  await picture(page, "runs-tables");
  await step(page, "Weights");
  await expect(card(page, "Plane A")).toContainText("10.0 g");
});
