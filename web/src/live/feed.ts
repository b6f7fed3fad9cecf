import { useEffect, useRef, useState } from "preact/hooks";
import { post, useEvents } from "../api";
import type { Frame, Plots } from "./types";

/** After this long without news, nothing on the screen is believed. */
const STALE_MS = 2000;

export const pause = (seconds: number) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

/** What is left of a frame when the station stops answering: names and alarms, and no reading. */
const withoutReadings = (frame: Frame | undefined): Frame => ({
  state: "offline",
  revision: frame?.revision ?? 0,
  source: frame?.source,
  title: frame?.title,
  alarms: frame?.alarms ?? [],
  channels: (frame?.channels ?? []).map(({ name, unit, amplitude_unit, is_keyphase, alarm, lacks_loopback }) => ({ name, unit, amplitude_unit, is_keyphase, alarm, lacks_loopback })),
});

let latest: Frame | undefined;
const listeners = new Set<(frame: Frame) => void>();

function publish(frame: Frame) {
  if (frame.state !== "offline" && latest?.state !== "offline" && frame.revision < (latest?.revision ?? 0)) return;
  latest = frame;
  for (const listener of [...listeners]) listener(frame);
}

// The server paces this loop, because a hidden tab's timers may run only once a minute and an alarm cannot wait.
async function followStation() {
  for (;;) {
    try {
      const response = await fetch("/api/live/next", { signal: AbortSignal.timeout(STALE_MS) });
      if (!response.ok) throw new Error(response.statusText);
      publish((await response.json()) as Frame);
    } catch {
      publish(withoutReadings(latest));
      await pause(1);
    }
  }
}
void followStation();

/** The live source's state and readings, a few times a second. Undefined until the first news. */
export function useLive() {
  const [frame, setFrame] = useState(latest);
  useEffect(() => {
    listeners.add(setFrame);
    return () => listeners.delete(setFrame);
  }, []);
  return frame;
}

/** Settles with the first frame from now on that passes `test`. */
export const frameWhere = (test: (frame: Frame) => boolean) =>
  new Promise<Frame>((resolve) => {
    const listener = (frame: Frame) => {
      if (!test(frame)) return;
      listeners.delete(listener);
      resolve(frame);
    };
    listeners.add(listener);
  });

/** Opens a source, such as "rig:live/rigs/single-disc/rig.toml", with the set-up that it last had. */
export async function connect(source: string, keys: Record<string, string | number> = {}) {
  publish(await post<Frame>("/api/live/connect", { source, ...keys }));
}

export interface View {
  channel: number;
  partner?: number;
  /** If given, frames also hold the spectrum, the waterfall and the run-up plots. */
  top_hz?: number;
  shift_deg?: number;
}

/** Frames with waveforms, 30 times a second. Undefined while there are none of this view. */
export function useFrames(view: View) {
  const query = new URLSearchParams(Object.entries(view).flatMap(([key, value]) => (value === undefined ? [] : [[key, String(value)]]))).toString();
  const [last, setLast] = useState<{ query: string; frame: Frame }>();
  const plots = useRef<Plots>();
  const timer = useRef<number>();
  useEvents<Frame>(
    `/api/live/events?${query}`,
    (frame) => {
      plots.current = frame.plots ?? plots.current;
      setLast({ query, frame: { ...frame, plots: plots.current } });
      clearTimeout(timer.current);
      timer.current = window.setTimeout(() => setLast(undefined), STALE_MS / 2);
    },
    "while-visible",
  );
  return last?.query === query ? last.frame : undefined;
}
