import { expect, type Page } from "@playwright/test";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { gzipSync } from "node:zlib";
import { card, enter, picture, press, test } from "./station";

const open = (page: Page, name: string) => page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name }).click();
const speed = (page: Page) => page.getByRole("group", { name: "Speed", exact: true });
const tile = (page: Page, name: string) => page.getByRole("button", { name: `Channel ${name}` });

async function firstOrder(page: Page, name: string) {
  const [amplitude, phase] = (await tile(page, name).locator(".value").innerText()).match(/[\d.]+/g) ?? [];
  return { amplitude: Number(amplitude), phase: Number(phase) };
}

test("the monitor follows the rig through a run-up, a weight and an alarm", async ({ page }) => {
  await open(page, "Monitor");
  await picture(page, "sources");
  await press(page, "Start single-disc rig");
  await expect(speed(page)).toHaveText(/4500 rpm/);
  await expect(card(page, "Waveform")).toContainText(/threshold 2\.[45]\d V/);
  await expect(card(page, "Orbit").locator(".mark")).toBeVisible();
  const polarPoints = async () => ((await page.getByRole("img", { name: "Polar plot" }).locator(".first").getAttribute("points")) ?? "").split(" ").length;
  expect(await polarPoints()).toBeGreaterThan(80);
  await picture(page, "monitor");

  // The y probe is a quarter of a turn after x.
  const [x, y] = [await firstOrder(page, "x"), await firstOrder(page, "y")];
  expect(Math.abs(((y.phase - x.phase + 360) % 360) - 90)).toBeLessThan(10);
  await press(page, "Clear");
  await expect.poll(polarPoints).toBeLessThan(4);

  // This cancels the hidden unbalance, which leaves the probe's runout of 3 um at 70°.
  await enter(page, "Weight on disc", "0.5 g @ 305");
  await expect.poll(async () => Math.abs((await firstOrder(page, "x")).amplitude - 3)).toBeLessThan(0.2);
  await press(page, "Capture slow roll");
  await expect(card(page, "Bode and polar")).toContainText(/less a slow roll of [23]\.\d\d at [67]\d°/);

  await open(page, "Source");
  await page.getByRole("group", { name: "Inputs" }).getByRole("button").nth(1).click();
  await enter(page, "Sensitivity", "100 mV");
  await expect(page.getByLabel("Sensitivity")).toHaveAttribute("aria-invalid", "true");
  await enter(page, "Sensitivity", "");
  await enter(page, "Name", "<b>inboard");
  await enter(page, "Gain", "2");
  await enter(page, "Alarm level", "40");
  await expect(page.getByLabel("Preview")).toContainText(/1X [56]\.\d\d at/);
  await picture(page, "channels");
  await enter(page, "Overspeed alarm", "4000 rpm");
  const alarm = page.getByRole("alert", { name: "Alarm" });
  await expect(alarm).toContainText("Overspeed reached 4500 rpm");
  await expect(page).toHaveTitle(/ALARM/);

  await open(page, "Monitor");
  await enter(page, "Weight on disc", "3 g @ 0");
  await expect(alarm).toContainText("High vibration on <b>inboard");
  await picture(page, "alarm");
  await enter(page, "Weight on disc", "0.5 g @ 305");
  await enter(page, "Rig speed", "3500");
  await expect(alarm).toContainText("Overspeed has ended");
  await expect(alarm).toContainText("inboard has ended");
  await press(page, "Acknowledge");
  await expect(alarm).toBeHidden();
});

function message(kind: string, payload: Buffer) {
  const head = Buffer.from(`HSP${kind}........`);
  head.writeInt32LE(payload.length, 4);
  head.writeInt32LE(~payload.length, 8);
  const body = Buffer.concat([head, payload]);
  return Buffer.concat([body, gzipSync(body).subarray(-8, -4)]); // A gzip file ends with its CRC-32 and its size.
}

/** A machine at 1500 rpm whose probe reads 20 um at a lag of 90°, until `isSilent`. */
async function startBridge() {
  const bridge = { port: 0, isSilent: false, cut: () => undefined as unknown };
  const server = createServer((link) => {
    const channels = [{ name: "tach", unit: "V" }, { name: "probe", unit: "um" }];
    link.write(message("D", Buffer.from(JSON.stringify({ version: 1, rate_hz: 2000, format: "f32", channels }))));
    const turn = Float32Array.from({ length: 160 }, (_, i) => (i % 2 ? 20 * Math.sin((Math.PI * (i - 1)) / 80) : i === 0 ? 2.5 : i < 16 ? 5 : 0));
    let frame = 0n;
    const timer = setInterval(() => {
      if (!bridge.isSilent) link.write(message("S", Buffer.concat([Buffer.from(BigUint64Array.of(frame).buffer), Buffer.from(turn.buffer)])));
      frame += 80n;
    }, 40);
    link.on("close", () => clearInterval(timer)).on("error", () => undefined);
    bridge.cut = () => link.destroy();
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return Object.assign(bridge, { port: (server.address() as AddressInfo).port });
}

test("a stream that stalls or breaks shows no reading, and its recording is kept", async ({ page }) => {
  const bridge = await startBridge();
  await open(page, "Monitor");
  await page.getByLabel("Host and port").fill(`127.0.0.1:${bridge.port}`);
  await press(page, "Connect by network");
  await expect(tile(page, "probe")).toContainText(/20\.0 um pk\s*90°/);
  await press(page, "Record");
  await expect(page.getByRole("link", { name: /Recording [2-9] s/ })).toBeVisible();

  const trouble = page.getByRole("alert", { name: "Source" });
  bridge.isSilent = true;
  await expect(trouble).toContainText("stalled");
  await expect(speed(page)).not.toHaveText(/\d/);
  await expect(tile(page, "probe")).not.toHaveText(/\d/);
  bridge.isSilent = false;
  await expect(page.getByText(/in 1 gap/)).toBeVisible();
  await expect(speed(page)).toHaveText(/1500/);

  bridge.cut();
  await expect(trouble).toContainText("lost");
  await expect(page.getByText(/The recording stopped.*are kept/)).toBeVisible();
  await expect(speed(page)).not.toHaveText(/\d/);
  await picture(page, "lost");

  await open(page, "Source");
  await press(page, "Change source");
  await press(card(page, "Replay"), /^Play/);
  await open(page, "Monitor");
  await expect(tile(page, "probe")).toContainText(/20\.0 um pk\s*90°/);
});
