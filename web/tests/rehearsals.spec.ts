import { expect, type Page } from "@playwright/test";
import { card, enter, picture, press, reportText, step, test } from "./station";

async function record(page: Page, run: string) {
  await press(page, "Record the run");
  await expect(card(page, `Run ${run}`)).toBeVisible({ timeout: 60_000 });
}

async function numberIn(page: Page, name: string, pattern: RegExp) {
  await expect(card(page, name)).toContainText(pattern);
  return Number(pattern.exec((await card(page, name).textContent()) ?? "")?.[1]);
}

/** The rig's file says what unbalance it hides. The weight must lie opposite, and be within 10 % of it. */
async function expectWeight(page: Page, plane: string, grams: number, angle: number) {
  const mass = await numberIn(page, `Plane ${plane}`, /adding([\d.]+) g/);
  const found = await numberIn(page, `Plane ${plane}`, /rotation(\d+)°/);
  const away = ((found - angle) * Math.PI) / 180;
  expect(Math.hypot(mass * Math.cos(away) - grams, mass * Math.sin(away))).toBeLessThan(0.1 * grams);
}

async function checkAndReport(page: Page, name: string) {
  await press(page, "Fitted: take the check run");
  await record(page, "check");
  await step(page, "Result");
  expect(await numberIn(page, "Before and after", /fell by([\d.]+)%/)).toBeGreaterThan(90);
  await expect(card(page, "Verdict")).toContainText("As last runPass");
  await picture(page, `${name}-result`);
  expect(await reportText(page)).toMatch(/Machine: [^]*Weights fitted[^]*Verdict on the last run: pass[^]*Measured before and after[^]*After: check/);
}

test("an influence job on the virtual rig, through to the PDF", async ({ page }) => {
  await press(page, "Rehearse with trial weights");
  await step(page, "Runs");
  await expect(page.getByText("These readings are simulated")).toBeVisible();
  await record(page, "as found");
  await press(page, "Use this trial");
  await picture(page, "influence-runs");
  await record(page, "trial A");
  await expect(page.getByText("in plane B")).toBeVisible();
  await press(page, "Use this trial");
  await record(page, "trial B");

  await step(page, "Weights");
  await expectWeight(page, "A", 120 / 40, 360 - 40);
  await expectWeight(page, "B", 200 / 40, 360 - 340);
  await picture(page, "influence-weights");
  await checkAndReport(page, "influence");
});

test("a run-up job on the virtual rig, through to the PDF", async ({ page }) => {
  await press(page, "Rehearse one run-up");
  await step(page, "Rotor");
  await expect(page.getByRole("img", { name: /Single disc/ })).toBeVisible();
  await picture(page, "rotor");
  await step(page, "Runs");
  await press(page, "Record the run");
  await page.getByRole("link", { name: /^Recording/ }).click();
  await page.goBack();
  await expect(page.getByText("This method needs no trial")).toBeVisible({ timeout: 60_000 });
  await expect(card(page, "Run as found")).toContainText(/x, peak.*simulated|simulated.*x, peak/);
  await expect(page.getByRole("alert")).toHaveCount(0);

  await step(page, "Weights");
  await expect(page.getByRole("alert")).toContainText("cannot notice a wrong geometry");
  await page.getByRole("link", { name: "Go to Geometry" }).click();
  await picture(page, "geometry");
  await press(page, "I have checked these");
  await expect(page.getByText("Confirmed.")).toBeVisible();
  await step(page, "Weights");
  await expectWeight(page, "disc", 15 / 30, 125 + 180);
  await picture(page, "run-up-weights");
  await checkAndReport(page, "run-up");
  for (const method of [/^Modal/, /^Transient/]) {
    await step(page, "Method");
    await press(page, method);
    await step(page, "Result");
    expect(await numberIn(page, "Before and after", /fell by([\d.]+)%/)).toBeGreaterThan(90);
    await expect(card(page, "Verdict")).toContainText("As last runPass");
  }

  await step(page, "Sensors and planes");
  await enter(page, "Tape's angle", "90");
  await step(page, "Result");
  await expect(page.getByRole("alert")).toContainText("cannot notice a wrong geometry");
});
