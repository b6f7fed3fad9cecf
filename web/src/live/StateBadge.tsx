import type { Frame } from "./types";

const looks: Record<Frame["state"], [string, string]> = {
  closed: ["", "Not connected"],
  starting: ["info", "Starting"],
  running: ["good", "Live"],
  stalled: ["bad", "Stalled"],
  lost: ["bad", "Lost"],
  ended: ["warn", "Ended"],
  offline: ["bad", "No answer"],
};

export function StateBadge({ frame: { state, source } }: { frame: Frame }) {
  const [tone, words] = looks[state];
  const standIn = source?.startsWith("rig:") ? "Simulated" : source?.startsWith("replay:") ? "Replay" : undefined;
  return (
    <span class={`badge ${tone}`} role="status" aria-label="Source state">
      {state === "running" ? (standIn ?? words) : words}
    </span>
  );
}
