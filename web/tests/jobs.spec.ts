import { expect, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { card, downloaded, enter, inProject, pick, picture, press, program, reportText, step, test } from "./station";

async function startJob(page: Page, machine: string) {
  await enter(page, "Machine", machine);
  await press(page, "Clockwise");
  await press(page, "Against rotation");
  await press(page, "Lag");
}

test("typed readings give the weight of a closed form", async ({ page }) => {
  await picture(page, "welcome");
  await startJob(page, "Pump 7");
  await expect(page.getByText("Angles count anticlockwise")).toBeVisible();
  await picture(page, "machine");
  await step(page, "Method");
  await picture(page, "method");
  await step(page, "Sensors and planes");
  await enter(page, "Radius of weights", "40 kg");
  await expect(page.getByLabel("Radius of weights")).toHaveAttribute("aria-invalid", "true");
  await picture(page, "layout");
  await enter(page, "Radius of weights", "40 mm");
  await enter(page, "Holes", "8");

  // The trial adds 4 at 90°, so the same weight a further 90° on cancels 4 at 0°.
  await step(page, "Runs");
  await press(page, "Type readings");
  await enter(page, "sensor 1, mm/s", "4 @ 0");
  await press(page, "Add this run");
  await expect(page.getByText("Next comes a trial weight")).toBeVisible();
  await expect(card(page, "Run as found")).toContainText("4.00");
  await enter(page, "Weights in A", "10 g @ 0");
  await page.getByRole("link", { name: "Monitor" }).click();
  await page.goBack();
  await page.reload();
  await expect(page.getByLabel("Weights in A", { exact: true })).toHaveValue("10 g @ 0");
  await enter(page, "sensor 1, mm/s", "5.657 @ 45");
  await press(page, "Add this run");
  await expect(page.getByText("No more trials are needed")).toBeVisible();
  await picture(page, "runs-typed");

  await press(page, "Delete run as found");
  await page.getByRole("link", { name: "Monitor" }).click();
  await page.goBack();
  await step(page, "Machine");
  await enter(page, "Job title", "Edited meanwhile");
  await press(page, "Undo");
  await step(page, "Sensors and planes");
  await enter(page.getByRole("group", { name: "plane 1" }), "Name", "hub");
  await enter(page.getByRole("group", { name: "sensor 1" }), "Name", "drive end");
  await step(page, "Weights");
  await expect(card(page, "Plane hub")).toContainText("10.0 g in hole 3 at 90°");
  await enter(card(page, "What if"), "Plane hub", "5 g @ 90");
  await expect(card(page, "What if")).toContainText("Predicted to fall by50%");
  await picture(page, "what-if");
  await press(page, "Fitted these instead");
  await expect(card(page, "Next run").getByLabel("Weights in hub")).toHaveValue("5 g @ 90");
});

test("an imported job exports to a folder that the command line answers alike", async ({ page }, info) => {
  await pick(page, "Import a folder", inProject("examples/fan"));
  await step(page, "Weights");
  await expect(card(page, "Plane A")).toContainText("14.0 g");
  await step(page, "Result");
  execFileSync("unzip", ["-q", await downloaded(page, "Export the job"), "-d", info.outputDir]);
  const answer = (job: string) => execFileSync(program, ["balance", job, "--json"], { encoding: "utf8" });
  expect(answer(info.outputPath("job-1/job.toml"))).toEqual(answer(inProject("examples/fan/job.toml")));

  await page.getByRole("link", { name: "Jobs" }).click();
  await press(page, /^Delete job/);
  await picture(page, "workspace");
  await press(page, "Undo");
  await expect(card(page, "Imported")).toContainText("3 runs");
});

test("one sensor is moved from point to point", async ({ page }) => {
  await pick(page, "Import a folder", inProject("examples/fan"));
  await press(page, "Delete run as found");
  const points = page.getByLabel("Points");
  await points.selectOption({ index: 1 });
  await pick(page, "Choose a recording", inProject("examples/fan/as-found.csv"));
  await expect(points).toContainText("✓");
  await picture(page, "runs-upload");
  await press(page, "Use");
  await step(page, "Weights");
  await expect(card(page, "Plane A")).toContainText("14.0 g");
});

test("a second tab cannot silently overwrite the first", async ({ page, context }) => {
  await startJob(page, "Fan");
  await expect(page.getByText("Saved")).toBeVisible();
  const other = await context.newPage();
  await other.route("**/api/jobs/*/events", (route) => route.abort()); // As if it had not yet heard.
  await other.goto(page.url());
  await expect(other.getByLabel("Job title")).toHaveValue(/Fan/);
  await enter(page, "Job title", "first");
  await expect(page.getByText("Saved")).toBeVisible();
  await enter(other, "Job title", "second");
  await expect(other.getByRole("alert")).toContainText("changed in another tab");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("first");
  await other.getByRole("link", { name: "Monitor" }).click();
  await other.getByRole("alert", { name: "Not saved" }).getByRole("link").click();
  await page.getByLabel("Job title").fill("third");
  await press(other, "Keep this version");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("second");
  await page.getByLabel("Job title").press("Enter");
  await expect(page.getByText("another tab changed this to “second”")).toBeVisible();
});

test("users' text stays text on the page and in the report", async ({ page }) => {
  const title = '<b>Вентилятор</b> & "3"';
  await pick(page, "Import a zip or files", inProject("examples/typed/job.toml"));
  await step(page, "Machine");
  await enter(page, "Job title", title);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
  await step(page, "Result");
  expect(await reportText(page)).toContain(title);
});

test("a later job trims from an earlier one in a single run", async ({ page }) => {
  await pick(page, "Import a folder", inProject("examples/fan"));
  await step(page, "Weights");
  await expect(card(page, "Plane A")).toContainText("14.0 g");
  await page.getByRole("link", { name: "Jobs" }).click();
  await press(page, "Balance again");
  await press(page, "Use these");
  await expect(page.getByText("In use")).toBeVisible();
  await step(page, "Runs");
  await press(page, "Upload");
  await pick(page, "Choose a recording", inProject("examples/fan/as-found.csv"));
  await page.getByRole("link", { name: "See the weights" }).click();
  await expect(card(page, "Plane A")).toContainText("14.0 g");
});

test("a rotor is typed beside its drawing, with faults shown at their fields", async ({ page }) => {
  await startJob(page, "Rig");
  await step(page, "Method");
  await press(page, /^One run-up/);
  await step(page, "Rotor");
  await press(page, "Type its sizes");
  await enter(page, "Length", "1 m");
  await enter(page, "Diameter", "100 mm");
  await enter(page.getByRole("group", { name: "bearing 1" }), "Position", "0 mm");
  const second = page.getByRole("group", { name: "bearing 2" });
  await enter(second, "Position", "2 m");
  await expect(second.getByLabel("Position")).toHaveAttribute("aria-invalid", "true");
  await picture(page, "rotor-fault");
  await enter(second, "Position", "1 m");
  await expect(page.getByText("61.7kg")).toBeVisible(); // 7850 kg/m³ × π/4 × (0.1 m)² × 1 m

  await pick(page, "Import a rotor file", inProject("examples/single-disc/rotor.toml"));
  await expect(page.getByLabel("Length", { exact: true })).toHaveValue("460 mm");
});

test("one of a folder's jobs is imported, and answered once its geometry is confirmed", async ({ page }) => {
  await pick(page, "Import a folder", inProject("examples/four-disc"));
  await press(page, "four-disc/one-run.toml");
  await step(page, "Geometry");
  await press(page, "I have checked these");
  await expect(page.getByText("Confirmed.")).toBeVisible();
  await step(page, "Weights");
  await expect(card(page, "Plane A")).toContainText("95 times in 100");
  await picture(page, "one-run-weights");
});
