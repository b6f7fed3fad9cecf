import { Card } from "../ui/controls";
import { figure } from "./figures";
import { LinePlot, pointsOf } from "./plots/LinePlot";
import { OrbitPlot } from "./plots/RoundPlots";
import type { Channel, Scope } from "./types";

export function Traces({ scope, channel, keyphase }: { scope?: Scope; channel: Channel; keyphase?: Channel }) {
  const threshold = scope?.threshold == null ? "" : `, threshold ${figure(scope.threshold)} ${keyphase?.unit}`;
  return (
    <div class="stack tight">
      <span class="muted small">{[channel.name, channel.unit].filter(Boolean).join(", ")}</span>
      <LinePlot label="Waveform" xUnit="ms" height={250} {...pointsOf(scope?.waveform)} marks={scope?.marks_ms} />
      {keyphase && keyphase !== channel && (
        <>
          <span class="muted small">{`Key-phase${threshold}`}</span>
          <LinePlot label="Key-phase" xUnit="ms" height={140} series={2} {...pointsOf(scope?.keyphase)} marks={scope?.marks_ms} level={scope?.threshold} />
        </>
      )}
    </div>
  );
}

export function OrbitCard({ scope, channels, chosen, onPartner }: { scope?: Scope; channels: Channel[]; chosen: number; onPartner: (channel: number) => void }) {
  const orbit = scope?.orbit;
  const partners = channels.flatMap((channel, i) => (i !== chosen && !channel.is_keyphase && channel.unit === channels[chosen]?.unit ? [i] : []));
  const choice = partners.length > 0 && (
    <select class="compact" aria-label="Second channel of the orbit" value={orbit?.partner ?? ""} onChange={(event) => onPartner(Number(event.currentTarget.value))}>
      <option value="" disabled>
        with…
      </option>
      {partners.map((i) => (
        <option key={i} value={i}>
          with {channels[i]?.name}
        </option>
      ))}
    </select>
  );
  return (
    <Card title="Orbit" actions={choice}>
      {orbit && <OrbitPlot orbit={orbit} probes={channels.filter((_, i) => i === chosen || i === orbit.partner)} />}
      <p class="muted small">
        {orbit
          ? `The bold line is 1X. It leaves the key-phase dot and stops just short of it.${orbit.directions_known ? "" : " No directions are set up, so the two are drawn as x and y."}`
          : scope ? "An orbit needs two sensors of one unit that point in different directions." : "No samples to draw."}
      </p>
    </Card>
  );
}
