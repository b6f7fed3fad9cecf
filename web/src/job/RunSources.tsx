import { useState } from "preact/hooks";
import { get, useLoad, type Loaded } from "../api";
import { isTable, tablesOf, textOf, valueAt, type Table } from "../form/document";
import { useLive } from "../live/feed";
import { ToSetup } from "../live/SourceNotices";
import { TakeRun } from "../live/TakeRun";
import type { StoredSetup } from "../live/useSetup";
import { Action, FilePicker } from "../ui/controls";
import { Notice } from "../ui/Notice";
import { uploadTo, useJob, useReply } from "./context";
import { methodOf } from "./methods";

const uploadWords = {
  recording: ["Choose a recording", "CSV, WAV, FLAC, UFF, TDMS, LVM, MAT or xlsx, with the tach on one channel."],
  vectors: ["Choose a table", "CSV or xlsx, with a column of speeds and each sensor's 1X amplitude and phase."],
};

/** Files that are picked together hold the channels of one run. */
export function Upload({
  kind,
  onDone,
}: {
  kind: keyof typeof uploadWords;
  onDone: (name: string, further?: string[]) => void;
}) {
  const { path, document } = useJob();
  const [share, setShare] = useState<number>();
  const store = (file: File) => uploadTo(path, file, setShare).finally(() => setShare(undefined));
  const send = async ([first, ...others]: [File, ...File[]]) => {
    const name = await store(first);
    const further = [];
    for (const file of others) further.push(await store(file));
    onDone(name, further.length > 0 ? further : undefined);
  };
  const last = tablesOf(document.run).at(-1);
  const holdsMore = kind === "recording" && (last?.group ?? last?.variable ?? last?.sheet) && textOf(last?.recording);
  return (
    <div class="stack">
      <div class="row">
        <FilePicker class="primary" pick={kind === "recording" ? "files" : undefined} onPick={send}>
          {uploadWords[kind][0]}
        </FilePicker>
        <span class="grow muted">
          {share === undefined ? uploadWords[kind][1] : <progress value={share} />}
        </span>
      </div>
      {holdsMore && (
        <div class="row">
          <Action onClick={() => onDone(holdsMore)}>Use again</Action> {holdsMore}, for another recording in it
        </div>
      )}
    </div>
  );
}

/** Recordings of a run that was deleted, or cut short by a crash. */
export function Loose({ onDone }: { onDone: (name: string) => void }) {
  const reply = useReply<string[]>("loose");
  const isRecording = useLive()?.recording?.running;
  if (!reply.value?.length || reply.busy || isRecording) return null;
  return (
    <div class="stack">
      <h3>Recordings in this job, but in no run</h3>
      {reply.value.map((name) => (
        <div key={name} class="row">
          <Action onClick={() => onDone(name)}>Use</Action> {name}
        </div>
      ))}
    </div>
  );
}

/** The monitor reads the tach as the source is set up, and a run as its job says. */
function TachNotice() {
  const { document, edit } = useJob();
  const revision = useLive()?.revision;
  const setup = useLoad(() => get<StoredSetup>("/api/live/setup"), [revision]).value?.setup;
  const tach = tablesOf(setup?.channel).find((channel) => textOf(channel.keyphase) === "true");
  const own = isTable(document.keyphase) ? document.keyphase : {};
  const words = ({ edge, inverted, pulses_per_turn: pulses }: Table) =>
    `the ${textOf(edge) || "rising"} edge${textOf(inverted) === "true" ? ", inverted" : ""}, ${textOf(pulses) || 1} a turn`;
  if (!tach || words(tach) === words(own)) return null;
  const { edge, inverted, pulses_per_turn } = tach;
  const adopt = () => edit((job) => ({ ...job, keyphase: { ...own, edge, inverted, pulses_per_turn } }));
  return (
    <Notice tone="warn" action={<Action onClick={adopt}>Read it as the source does</Action>}>
      This job reads the tach by {words(own)}, but the source by {words(tach)}, so their phases differ.
    </Notice>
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
      <TachNotice />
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
