import { useEffect } from "preact/hooks";
import { post } from "../api";
import { linkTo } from "../shell/route";
import { Action } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { sentence } from "../ui/Notice";
import { connect, useLive } from "./feed";
import { figure } from "./figures";
import type { Alarm, Frame } from "./types";
import "./live.css";

const TITLE = document.title;

/** Beeps each second until the returned function is called. The audio clock keeps time in a hidden tab. */
function soundHorn() {
  const audio = new AudioContext();
  const tone = new OscillatorNode(audio, { frequency: 880 });
  const pulse = new OscillatorNode(audio, { frequency: 1.5, type: "square" });
  const volume = new GainNode(audio, { gain: 0.15 });
  pulse.connect(new GainNode(audio, { gain: 0.15 })).connect(volume.gain);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  pulse.start();
  return () => void audio.close();
}

function AlarmWords({ alarm }: { alarm: Alarm }) {
  const what = alarm.kind === "overspeed" ? "Overspeed" : `High vibration on ${alarm.channel}`;
  return (
    <div>
      <strong>{alarm.active ? what : `${what} has ended. It`}</strong> reached {figure(alarm.highest)} {alarm.unit}; the limit is {figure(alarm.limit)}.
    </div>
  );
}

function Alarms({ alarms }: { alarms: Alarm[] }) {
  const isNew = alarms.some((alarm) => !alarm.acknowledged);
  useEffect(() => {
    if (!isNew) return;
    document.title = `ALARM – ${TITLE}`;
    const silence = soundHorn();
    return () => {
      document.title = TITLE;
      silence();
    };
  }, [isNew]);
  const shown = [...alarms].sort((a, b) => Number(b.kind === "overspeed") - Number(a.kind === "overspeed")).slice(0, 3);
  return (
    <div class={`live-banner alarm ${isNew ? "new" : ""}`} role="alert" aria-label="Alarm">
      <Icon name="warning" />
      <div class="grow">
        {shown.map((alarm) => (
          <AlarmWords key={alarm.kind + alarm.channel} alarm={alarm} />
        ))}
        {alarms.length > shown.length && <div>And {alarms.length - shown.length} more.</div>}
      </div>
      {isNew && <Action onClick={() => post("/api/live/acknowledge")}>Acknowledge</Action>}
    </div>
  );
}

const troubles: Partial<Record<Frame["state"], string>> = {
  stalled: "The source has stalled.",
  lost: "The source is lost.",
  offline: "The station does not answer.",
};

function SourceTrouble({ frame: { state, source, message } }: { frame: Frame }) {
  if (!troubles[state] || !source) return null;
  return (
    <div class="live-banner bad" role="alert" aria-label="Source">
      <Icon name="warning" />
      <div class="grow">
        <strong>{troubles[state]}</strong> {message && sentence(message)} Nothing is being measured, and no alarm can sound.
      </div>
      {state !== "offline" && <Action onClick={() => connect(source)}>Connect again</Action>}
    </div>
  );
}

/** Above every page: alarms, a source that has failed, and a recording in progress. */
export function LiveBanner() {
  const frame = useLive();
  if (!frame) return null;
  return (
    <>
      {frame.alarms.length > 0 && <Alarms alarms={frame.alarms} />}
      <SourceTrouble frame={frame} />
      {frame.recording?.running && (
        <a class="live-recording" href={linkTo("monitor")}>
          <Icon name="record" /> Recording {frame.recording.seconds.toFixed(0)} s
        </a>
      )}
    </>
  );
}
