import { useState } from "preact/hooks";
import { post } from "../api";
import { Action } from "../ui/controls";
import { Notice, sentence } from "../ui/Notice";
import { showDone } from "../ui/toast";
import { useLive } from "./feed";
import { MonitorPlots } from "./MonitorPlots";
import { Readings } from "./Readings";
import { SourceNotices } from "./SourceNotices";
import { SourcePicker } from "./SourcePicker";
import { StateBadge } from "./StateBadge";
import type { Frame } from "./types";

function RecordButton({ frame }: { frame: Frame }) {
  const stop = async () => {
    const { recording } = await post<Frame>("/api/live/stop");
    if (recording?.seconds) showDone(`Recorded ${recording.seconds.toFixed(1)} s to ${recording.file}. It is listed under Source.`);
  };
  return frame.recording?.running ? (
    <Action class="danger" icon="stop" onClick={stop}>
      Stop recording
    </Action>
  ) : (
    <Action icon="record" disabled={frame.state !== "running"} onClick={() => post("/api/live/record")}>
      Record
    </Action>
  );
}

function Monitor({ status }: { status: Frame }) {
  const [chosen, setChosen] = useState<{ channel: number; partner?: number }>({ channel: Math.max(status.channels.findIndex((each) => !each.is_keyphase), 0) });
  return (
    <div class="stack">
      <div class="row">
        <h1>{status.title}</h1>
        <StateBadge frame={status} />
        <span class="grow muted small">{status.phase && `1X amplitude and phase ${status.phase}`}</span>
        <RecordButton frame={status} />
      </div>
      <Readings frame={status} chosen={chosen.channel} onChoose={(channel) => setChosen({ channel })} />
      {status.recording?.fault && <Notice tone="bad">The recording stopped. {sentence(status.recording.fault)}</Notice>}
      <SourceNotices frame={status} />
      <MonitorPlots status={status} {...chosen} onPartner={(partner) => setChosen({ ...chosen, partner })} />
    </div>
  );
}

export function MonitorPage() {
  const status = useLive();
  if (!status) return null;
  if (status.source) return <Monitor key={`${status.source} ${status.channels.length}`} status={status} />;
  return (
    <div class="stack">
      <h1>Connect a source to watch</h1>
      <SourcePicker />
    </div>
  );
}
