import { post } from "../api";
import { Action, Card } from "../ui/controls";
import { angle, figure, whole } from "./figures";
import { LinePlot } from "./plots/LinePlot";
import { PolarPlot } from "./plots/RoundPlots";
import type { Channel, Plots } from "./types";

interface Props {
  plots?: Plots;
  channel: Channel;
  sense: string;
  shift: number;
  onShift: (degrees: number) => void;
}

export function RunUpCard({ plots, channel, sense, shift, onShift }: Props) {
  const points = plots?.bode ?? [];
  const slowRoll = plots?.slow_roll;
  const shared = { x: points.map((point) => point.rpm), xUnit: "rpm", marks: plots?.now ? [plots.now.rpm] : [] };
  const actions = (
    <>
      <label class="row muted">
        Phase shift
        <input class="compact degrees" type="number" step={15} value={shift} onChange={(event) => onShift((event.currentTarget.valueAsNumber || 0) % 360)} />
      </label>
      <Action onClick={() => post(slowRoll ? "/api/live/no-slow-roll" : "/api/live/slow-roll")}>{slowRoll ? "Remove slow roll" : "Capture slow roll"}</Action>
      <Action icon="bin" onClick={() => post("/api/live/clear")}>
        Clear
      </Action>
    </>
  );
  return (
    <Card title="Bode and polar" actions={actions}>
      <div class="live-pair">
        <div class="stack tight">
          <span class="muted small">
            {channel.name}, 1X in {channel.amplitude_unit}
            {slowRoll && `, less a slow roll of ${figure(slowRoll.amplitude)} at ${angle(slowRoll.phase_deg)}, taken at ${whole(slowRoll.rpm)} rpm`}
          </span>
          <LinePlot label="Bode amplitude" height={180} bold fromZero {...shared} y={points.map((point) => point.amplitude)} />
          <span class="muted small">{`Phase ${sense} in degrees${shift === 0 ? "" : `, shifted by ${shift}°`}`}</span>
          <LinePlot label="Bode phase" height={150} dots ticks={[0, 90, 180, 270, 360]} {...shared} y={points.map((point) => point.phase_deg)} />
        </div>
        <PolarPlot points={points} now={plots?.now ?? null} unit={channel.amplitude_unit} sense={sense} />
      </div>
    </Card>
  );
}
