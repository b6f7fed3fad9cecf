import { post } from "../api";
import { pause } from "./feed";
import type { Rig } from "./types";

/** How long the rig's rotor takes to ring down after a change. */
const SETTLING_S = 1.5;

export const driveRig = (rpm: number, seconds = 2) => post("/api/live/rig", { speed: `${rpm} rpm`, seconds });

/** `weights` are all that is on the rotor, each as "A: 1.15 g @ 0". */
export const fitRig = (weights: string[], weightAngles?: string) => post("/api/live/rig", { weights, weight_angles: weightAngles });

/** Brings the rig to a speed and waits until it runs steadily there. */
export async function settleRig(rig: Rig, nowRpm: number, rpm = rig.target_rpm) {
  const ramp = Math.abs(nowRpm - rpm) > 0.005 * rpm ? 2 : 0;
  if (ramp > 0) await driveRig(rpm, ramp);
  await pause(ramp + SETTLING_S);
}

export async function sweepRig(rig: Rig, nowRpm: number, atStart: () => Promise<unknown>) {
  await settleRig(rig, nowRpm, rig.sweep.from_rpm);
  await atStart();
  await driveRig(rig.sweep.to_rpm, rig.sweep.seconds);
}
