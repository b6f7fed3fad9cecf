import { useState } from "preact/hooks";
import { asRefusal, get, post, Refusal } from "../api";
import { Changes } from "../ui/changes";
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
  const start = async (time?: string) => ({ file } = await post<{ file: string }>("/api/live/record", { job, name: rig ? `${name} simulated` : name, duration: time }));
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

function Progress({ frame: { recording, state } }: { frame: Frame }) {
  if (state === "offline") return <span class="grow muted">Waiting for the station. What it has recorded is on its disk.</span>;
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

/** The run that is being taken, or that last failed. It goes on while the user looks at other pages. */
let taking: { wanted: RunWanted; isBusy: boolean; failure?: string; kept?: string } | undefined;
const takingChanges = new Changes();

function setTaking(now: typeof taking) {
  taking = now;
  takingChanges.tell();
}

async function take(wanted: RunWanted, frame: Frame, duration: string) {
  setTaking({ wanted, isBusy: true });
  try {
    const { file, fault, seconds } = await record(wanted, frame, duration);
    if (fault === null && seconds > 0) return await accept(wanted, file);
    setTaking({ wanted, isBusy: false, failure: fault ?? "no samples came", kept: seconds > 0 ? file : undefined });
  } catch (error) {
    setTaking({ wanted, isBusy: false, failure: asRefusal(error).message });
  }
}

async function accept(wanted: RunWanted, file: string) {
  await wanted.onTaken(file);
  setTaking(undefined);
}

/** Shows the live readings, and records one run into a job's folder. */
export function TakeRun(wanted: RunWanted) {
  const frame = useLive();
  const [duration, setDuration] = useState<string>();
  takingChanges.use();
  if (!frame) return null;
  const own = taking?.wanted.job === wanted.job ? taking : undefined;
  const kept = own?.kept;
  const failure = own?.failure && (
    <Notice tone="bad" action={kept && <Action onClick={() => accept(own.wanted, kept)}>Use what was kept</Action>}>
      {sentence(own.failure)}
    </Notice>
  );
  if (frame.state === "closed") {
    return (
      <>
        {failure}
        <Notice tone="info" action={<ToSetup words="Connect a source" />}>No source is connected.</Notice>
      </>
    );
  }

  const time = duration ?? (frame.rig ? "2 s" : "5 s");
  const isBusy = own?.isBusy || frame.recording?.running;
  const missing = (wanted.sensors ?? []).filter((name) => !frame.channels.some((channel) => channel.name.toLowerCase() === name.toLowerCase()));
  return (
    <div class="stack" role="group" aria-label="Live run">
      <Readings frame={frame} />
      {!isBusy && <SourceNotices frame={frame} />}
      {missing.length > 0 && (
        <Notice tone="warn" action={<ToSetup />}>
          The source has no channel called {missing.join(" or ")}. Name the channels after the job's sensors.
        </Notice>
      )}
      {failure}
      <div class="row">
        {isBusy ? (
          <Progress frame={frame} />
        ) : (
          <>
            <Action class="primary" icon="record" disabled={frame.state !== "running" || taking?.isBusy} onClick={() => take(wanted, frame, time)}>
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
