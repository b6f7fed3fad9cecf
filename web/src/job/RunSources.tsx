import { useState } from "preact/hooks";
import type { Loaded } from "../api";
import { tablesOf, textOf, valueAt } from "../form/document";
import { useLive } from "../live/feed";
import { ToSetup } from "../live/SourceNotices";
import { TakeRun } from "../live/TakeRun";
import { Action, FilePicker } from "../ui/controls";
import { Notice } from "../ui/Notice";
import { uploadTo, useJob, useReply } from "./context";
import { methodOf } from "./methods";

export function Upload({ onDone }: { onDone: (name: string) => void }) {
  const { path } = useJob();
  const [share, setShare] = useState<number>();
  const loose = useReply<string[]>("loose").value ?? [];
  const send = async ([file]: [File, ...File[]]) =>
    onDone(await uploadTo(path, file, setShare).finally(() => setShare(undefined)));
  return (
    <div class="stack">
      <div class="row">
        <FilePicker class="primary" onPick={send}>
          Choose a recording
        </FilePicker>
        <span class="grow muted">
          {share === undefined ? "WAV or CSV, with the tach on one channel." : <progress value={share} />}
        </span>
      </div>
      {loose.length > 0 && <h3>In this job, but in no run</h3>}
      {loose.map((name) => (
        <div key={name} class="row">
          <Action onClick={() => onDone(name)}>Use</Action> {name}
        </div>
      ))}
    </div>
  );
}

/** A rehearsal leaves the rig connected, and its readings must not pass for a real machine's. */
function StandInNotice() {
  const source = useLive()?.source;
  const words = source?.startsWith("rig:")
    ? "These readings are simulated, by the virtual rig."
    : source?.startsWith("replay:")
      ? "These readings are a replay."
      : undefined;
  return words ? (
    <Notice tone="warn" action={<ToSetup words="Change the source" />}>
      {words}
    </Notice>
  ) : null;
}

/** `totals` are the run's weights, for the virtual rig to fit. */
export function Live({
  name,
  point,
  totals,
  onDone,
}: {
  name: string;
  point: string;
  totals: Loaded<string[]>;
  onDone: (file: string) => void;
}) {
  const { id, document, nextRun } = useJob();
  const byName = tablesOf(document.sensor).filter((sensor) => sensor.channel === undefined);
  return (
    <fieldset class="stack" disabled={totals.busy || totals.refusal !== undefined}>
      <StandInNotice />
      <TakeRun
        job={id}
        name={`${name} ${point}`}
        sweep={
          nextRun.sweep === true || (nextRun.sweep === undefined && methodOf(document).sweeps && !nextRun.slow_roll)
        }
        sensors={point || byName.length < 2 ? [] : byName.map((sensor) => textOf(sensor.name))}
        onRig={{
          weights: totals.value ?? [],
          weightAngles: textOf(valueAt(document, ["conventions", "weight_angles"])) || undefined,
        }}
        onTaken={onDone}
      />
    </fieldset>
  );
}
