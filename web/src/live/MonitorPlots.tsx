import { useMemo, useState } from "preact/hooks";
import { Card } from "../ui/controls";
import { useFrames } from "./feed";
import { figure } from "./figures";
import { LinePlot, pointsOf } from "./plots/LinePlot";
import { WaterfallPlot } from "./plots/WaterfallPlot";
import { RigCard } from "./RigCard";
import { RunUpCard } from "./RunUpCard";
import { OrbitCard, Traces } from "./ScopeCards";
import type { Channel, Frame, Plots } from "./types";

const SPANS_HZ = [100, 250, 500, 1000, 2000, 5000, 10000, 20000];

function Spectra({ plots, channel, spans, topHz, onSpan }: { plots?: Plots; channel: Channel; spans: number[]; topHz?: number; onSpan: (hz: number) => void }) {
  const rpm = plots?.now?.rpm;
  const span = (
    <select class="compact" aria-label="Frequency span" value={topHz} onChange={(event) => onSpan(Number(event.currentTarget.value))}>
      {spans.map((hz) => (
        <option key={hz} value={hz}>
          to {hz} Hz
        </option>
      ))}
    </select>
  );
  return (
    <div class="columns">
      <Card title="Spectrum" actions={span}>
        <span class="muted small">{`${channel.name}, ${channel.amplitude_unit}${rpm ? ". Dashes mark 1X, 2X and 3X." : ""}`}</span>
        <LinePlot label="Spectrum" xUnit="Hz" height={250} fromZero {...pointsOf(plots?.spectrum)} marks={rpm ? [1, 2, 3].map((order) => (order * rpm) / 60) : []} />
      </Card>
      <Card title="Waterfall" actions={<span class="title-spacer" />}>
        <span class="muted small">{`30 s, newest on top. Yellow is ${figure(plots?.waterfall.highest)} ${channel.amplitude_unit}, and black a thousandth of that.`}</span>
        <WaterfallPlot waterfall={plots?.waterfall} />
      </Card>
    </div>
  );
}

/** Only the traces and the orbit are drawn at every frame; the rest when their own numbers come. */
export function MonitorPlots({ status, channel: chosen, partner, onPartner }: { status: Frame; channel: number; partner?: number; onPartner: (channel: number) => void }) {
  const spans = SPANS_HZ.filter((hz, i) => i === 0 || hz <= (status.rate_hz ?? Infinity) / 2);
  const [topHz, setTopHz] = useState(spans[2] ?? spans.at(-1));
  const [shift, setShift] = useState(0);
  const { scope, plots } = useFrames({ channel: chosen, partner, top_hz: topHz, shift_deg: shift }) ?? {};
  const { channels, rig } = status;
  const channel = channels[chosen];
  const rigCard = useMemo(() => rig && <RigCard rig={rig} rpm={status.rpm ?? 0} />, [status]);
  const slowPlots = useMemo(
    () =>
      channel && (
        <>
          <RunUpCard plots={plots} channel={channel} sense={status.phase ?? "lag"} shift={shift} onShift={setShift} />
          <Spectra plots={plots} channel={channel} spans={spans} topHz={topHz} onSpan={setTopHz} />
        </>
      ),
    [plots, chosen, shift, topHz],
  );
  return (
    <>
      {rigCard}
      {channel && (
        <div class="live-pair">
          <Card title="Waveform">
            <Traces scope={scope} channel={channel} keyphase={channels.find((each) => each.is_keyphase)} />
          </Card>
          <OrbitCard scope={scope} channels={channels} chosen={chosen} onPartner={onPartner} />
        </div>
      )}
      {slowPlots}
    </>
  );
}
