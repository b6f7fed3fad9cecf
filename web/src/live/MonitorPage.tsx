import { useState } from "preact/hooks";
import { post } from "../api";
import { Action, Card } from "../ui/controls";
import { Notice, sentence } from "../ui/Notice";
import { showDone } from "../ui/toast";
import { useFrames, useLive } from "./feed";
import { figure } from "./figures";
import { LinePlot, pointsOf } from "./plots/LinePlot";
import { WaterfallPlot } from "./plots/WaterfallPlot";
import { Readings } from "./Readings";
import { RigCard } from "./RigCard";
import { RunUpCard } from "./RunUpCard";
import { OrbitCard, Traces } from "./ScopeCards";
import { SourceNotices } from "./SourceNotices";
import { SourcePicker } from "./SourcePicker";
import { StateBadge } from "./StateBadge";
import type { Frame } from "./types";

const SPANS_HZ = [100, 250, 500, 1000, 2000, 5000, 10000, 20000];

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
  const spans = SPANS_HZ.filter((hz, i) => i === 0 || hz <= (status.rate_hz ?? Infinity) / 2);
  const [topHz, setTopHz] = useState(spans[2] ?? spans.at(-1));
  const [shift, setShift] = useState(0);
  const frame = useFrames({ ...chosen, top_hz: topHz, shift_deg: shift }) ?? status;
  const { scope, plots, channels, rpm } = frame;
  const channel = channels[chosen.channel];
  const sense = frame.phase ?? "lag";
  const span = (
    <select class="compact" aria-label="Frequency span" value={topHz} onChange={(event) => setTopHz(Number(event.currentTarget.value))}>
      {spans.map((hz) => (
        <option key={hz} value={hz}>
          to {hz} Hz
        </option>
      ))}
    </select>
  );
  return (
    <div class="stack">
      <div class="row">
        <h1>{frame.title}</h1>
        <StateBadge frame={frame} />
        <span class="grow muted small">1X amplitude and phase {sense}</span>
        <RecordButton frame={frame} />
      </div>
      <Readings frame={frame} chosen={chosen.channel} onChoose={(i) => setChosen({ channel: i })} />
      {frame.recording?.fault && <Notice tone="bad">The recording stopped. {sentence(frame.recording.fault)}</Notice>}
      <SourceNotices frame={frame} />
      {frame.rig && <RigCard rig={frame.rig} rpm={rpm ?? 0} />}
      {channel && (
        <>
          <div class="live-pair">
            <Card title="Waveform">
              <Traces scope={scope} channel={channel} keyphase={channels.find((each) => each.is_keyphase)} />
            </Card>
            <OrbitCard scope={scope} channels={channels} chosen={chosen.channel} onPartner={(partner) => setChosen({ ...chosen, partner })} />
          </div>
          <RunUpCard plots={plots} channel={channel} sense={sense} shift={shift} onShift={setShift} />
          <div class="columns">
            <Card title="Spectrum" actions={span}>
              <span class="muted small">{`${channel.name}, ${channel.amplitude_unit}${rpm ? ". Dashes mark 1X, 2X and 3X." : ""}`}</span>
              <LinePlot label="Spectrum" xUnit="Hz" height={250} fromZero {...pointsOf(plots?.spectrum)} marks={rpm ? [1, 2, 3].map((order) => (order * rpm) / 60) : []} />
            </Card>
            <Card title="Waterfall" actions={<span class="title-spacer" />}>
              <span class="muted small">
                The last 30 s, newest on top. Yellow is {figure(plots?.waterfall.highest)} {channel.amplitude_unit}; darkest is a thousandth of that.
              </span>
              <WaterfallPlot waterfall={plots?.waterfall} />
            </Card>
          </div>
        </>
      )}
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
