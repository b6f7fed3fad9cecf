import { useState } from "preact/hooks";
import { post } from "../api";
import { Action, Card, Field } from "../ui/controls";
import { figure } from "./figures";

interface Measured {
  inputs: { input: number; inverted: boolean; full_scale_v: number; delay_us: number; highpass_hz: number }[];
}

export function LoopbackCard({ isDone }: { isDone: boolean }) {
  const [level, setLevel] = useState("");
  const [measured, setMeasured] = useState<Measured>();
  return (
    <Card title="Loop-back calibration" actions={<span class={`badge ${isDone ? "good" : "warn"}`}>{isDone ? "Calibrated" : "Not calibrated"}</span>}>
      <ol class="steps">
        <li>Set each input's gain as you will use it. Unplug the sensors, and switch off their IEPE or phantom power.</li>
        <li>Wire the interface's first output to the inputs, the key-phase's among them.</li>
        <li>Play the signal, and read its voltage with a true-rms meter.</li>
      </ol>
      <div class="row ends">
        <Action icon="play" onClick={() => post("/api/live/calibrate")}>
          Play for 10 s
        </Action>
        <Field label="The meter reads">
          <input value={level} placeholder="e.g. 0.32 V" onInput={(event) => setLevel(event.currentTarget.value)} />
        </Field>
        <Action class="primary" disabled={!level} onClick={async () => setMeasured(await post<Measured>("/api/live/calibrate", { level }))}>
          Calibrate
        </Action>
      </div>
      {measured && (
        <table>
          <thead>
            <tr>{["Input", "Polarity", "Full scale", "Delay", "AC corner"].map((heading) => <th key={heading}>{heading}</th>)}</tr>
          </thead>
          <tbody>
            {measured.inputs.map((input) => (
              <tr key={input.input}>
                <td>{input.input}</td>
                <td>{input.inverted ? "inverted" : "upright"}</td>
                <td>{figure(input.full_scale_v)} V</td>
                <td>{input.delay_us.toFixed(1)} µs</td>
                <td>{input.highpass_hz.toFixed(2)} Hz</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Card>
  );
}
