import { useRef, useState } from "preact/hooks";
import { asRefusal, get, post, Refusal } from "../api";
import { Action, Segmented } from "../ui/controls";
import { Notice, sentence } from "../ui/Notice";
import { frameWhere, useLive } from "./feed";
import { Readings } from "./Readings";
import { fitRig, settleRig, sweepRig } from "./rig";
import { SourceNotices, ToSetup } from "./SourceNotices";
import type { Frame, Recording } from "./types";

export interface RunWanted {
  job: number;
  /** The file is named after this. */
  name: string;
  /** A run-up or coast-down, which records until it is stopped. The virtual rig sweeps by itself. */
  sweep?: boolean;
  /** The job's sensors that should be among the source's channels. */
  sensors?: string[];
  /** What the virtual rig does first, if it is the source. `weights` are all on the rotor, as "A: 1.15 g @ 0". */
  onRig?: { weights: string[]; weightAngles?: string; rpm?: number };
  /** Is given the recording's name in the job's folder. */
  onTaken: (file: string) => unknown;
}

const durations = [["2 s", "2 s"], ["5 s", "5 s"], ["15 s", "15 s"], ["60 s", "60 s"]] as const;

async function record({ job, name, sweep, onRig }: RunWanted, { rig, rpm }: Frame, duration: string): Promise<Recording> {
  let file = "";
  const start = async (time?: string) => ({ file } = await post<{ file: string }>("/api/live/record", { job, name, duration: time }));
  if (rig && onRig) await fitRig(onRig.weights, onRig.weightAngles);
  if (rig && sweep) {
    await sweepRig(rig, rpm ?? 0, () => start(`${rig.sweep.seconds} s`));
  } else {
    if (rig) await settleRig(rig, rpm ?? 0, onRig?.rpm);
    await start(sweep ? undefined : duration);
  }
  // The recording goes on while a page cannot reach the station, so only an answer ends the wait.
  const { revision } = await get<Frame>("/api/live");
  const isOver = ({ recording, ...frame }: Frame) => frame.state !== "offline" && (frame.revision !== revision || (recording?.file === file && !recording.running));
  const { recording } = await frameWhere(isOver);
  if (recording?.file !== file) throw new Refusal("source-lost", `the source went away while recording. What it had sent is in ${file}`);
  return recording;
}

function Progress({ recording }: { recording?: Recording }) {
  if (!recording?.running) return <span class="grow muted">Getting the machine ready…</span>;
  return (
    <>
      <progress class="grow" aria-label="Recording" max={recording.wanted_s ?? undefined} value={recording.wanted_s === null ? undefined : recording.seconds} />
      <span>{recording.seconds.toFixed(1)} s</span>
      <Action class={recording.wanted_s === null ? "primary" : ""} icon="stop" onClick={() => post("/api/live/stop")}>
        Stop
      </Action>
    </>
  );
}

/** Shows the live readings, and records one run into a job's folder. */
export function TakeRun(wanted: RunWanted) {
  const frame = useLive();
  const [duration, setDuration] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const [failure, setFailure] = useState<{ message: string; kept?: string }>();
  const onTaken = useRef(wanted.onTaken);
  if (!frame) return null;
  if (frame.state === "closed") return <Notice tone="info" action={<ToSetup words="Connect a source" />}>No source is connected.</Notice>;

  const time = duration ?? (frame.rig ? "2 s" : "5 s");
  const take = async () => {
    onTaken.current = wanted.onTaken;
    setBusy(true);
    setFailure(undefined);
    try {
      const { file, fault, seconds } = await record(wanted, frame, time);
      if (fault === null && seconds > 0) await onTaken.current(file);
      else setFailure({ message: fault ?? "no samples came", kept: seconds > 0 ? file : undefined });
    } catch (error) {
      setFailure({ message: asRefusal(error).message });
    }
    setBusy(false);
  };
  const keep = async (file: string) => {
    await onTaken.current(file);
    setFailure(undefined);
  };
  const missing = (wanted.sensors ?? []).filter((name) => !frame.channels.some((channel) => channel.name.toLowerCase() === name.toLowerCase()));
  const kept = failure?.kept;
  return (
    <div class="stack" role="group" aria-label="Live run">
      <Readings frame={frame} />
      {!isBusy && <SourceNotices frame={frame} />}
      {missing.length > 0 && (
        <Notice tone="warn" action={<ToSetup />}>
          The source has no channel called {missing.join(" or ")}. Name the channels after the job's sensors.
        </Notice>
      )}
      {failure && (
        <Notice tone="bad" action={kept && <Action onClick={() => keep(kept)}>Use what was kept</Action>}>
          {sentence(failure.message)}
        </Notice>
      )}
      <div class="row">
        {isBusy ? (
          <Progress recording={frame.recording} />
        ) : (
          <>
            <Action class="primary" icon="record" disabled={frame.state !== "running" || frame.recording?.running} onClick={take}>
              Record the run
            </Action>
            {!wanted.sweep && <Segmented label="Length of the recording" value={time} choices={durations} onChange={setDuration} />}
            {wanted.sweep && !frame.rig && <span class="muted">Start recording, take the machine through its speeds, and then stop.</span>}
          </>
        )}
      </div>
    </div>
  );
}
