import { expect, type Locator } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { card, downloaded, enter, inProject, pick, picture, press, program, test } from "./station";

const isDrawn = (image: Locator) =>
  expect.poll(() => image.evaluate((element: HTMLImageElement) => element.naturalWidth)).toBeGreaterThan(0);

test("a linkage is analysed, redesigned and taught", async ({ page }, info) => {
  await page.getByRole("link", { name: "Linkage" }).click();
  const motion = card(page, "Motion");
  await expect(motion).toContainText("1.58rad/s²");
  await expect(motion).toContainText("Links 3 and 4 come within 14.5°");
  const animation = motion.getByRole("img", { name: "The linkage in motion" });
  await isDrawn(animation);
  const frame = await animation.screenshot();
  await expect.poll(async () => frame.equals(await animation.screenshot())).toBe(false);
  expect(readFileSync(await downloaded(page, "Cam table"), "utf8")).toContain("\n0,-15.896");
  await picture(page, "linkage-analysis");

  await enter(page, "Servo arm l4", "250");
  await expect(page.getByLabel("Servo arm l4")).toHaveAttribute("aria-invalid", "true");
  await enter(page, "Servo arm l4", "50 mm");
  await expect(motion.getByRole("alert")).toContainText("cannot fold to the path");

  await press(page, "Design");
  await press(page, "Search");
  await expect(card(page, "Design")).toContainText("Best l3420.0mm");
  await picture(page, "linkage-design");
  await press(page, "Use these sizes");
  await expect(motion).toContainText("0.745rad/s²");

  await press(page, "Learning");
  const learning = card(page, "Simulated learning");
  await learning.getByLabel("Closed-loop PD").check();
  await press(page, "Simulate");
  await isDrawn(learning.getByRole("img", { name: "Peak joint error by trial" }));
  await isDrawn(learning.getByRole("img", { name: "Servo torque: pd" }));
  await picture(page, "linkage-learning");
  await enter(learning, "Sample rate", "2 kHz");
  await press(page, "Simulate");
  await expect(learning.getByRole("alert")).toContainText("unstable at 2000 Hz");

  await pick(page, "Load points", inProject("examples/linkage/dispenser-path.csv"));
  await expect(motion).not.toContainText("100.00mm");
  await page.reload();
  await expect(card(page, "Analysis")).toContainText("of its 60 points");

  const example = inProject("examples/linkage/dispenser.toml");
  const log = info.outputPath("trial.csv");
  execFileSync(program, ["linkage", "learn", example, "--trials", "1", "--save-log", log]);
  await pick(page, "Open", [example, inProject("examples/linkage/dispenser-path.csv")]);
  await expect(card(page, "Analysis")).toContainText("Sealant dispenser");
  await press(page, "Your machine");
  await pick(page, "Add a logged trial", log);
  expect(readFileSync(await downloaded(page, "Next table"), "utf8")).toMatch(/^crank_deg,servo_feed_Nm\n0,/);
  await picture(page, "linkage-machine");
});
