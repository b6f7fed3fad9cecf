import { useState } from "preact/hooks";
import { post } from "../api";
import { TextInput } from "../form/fields";
import { Action, Card, Field } from "../ui/controls";
import { showError } from "../ui/toast";
import { whole } from "./figures";
import { driveRig, fitRig, sweepRig } from "./rig";
import type { Rig } from "./types";

const weightText = ({ mass_g, angle_deg }: Rig["planes"][number]) => (mass_g > 0 ? `${+mass_g.toPrecision(6)} g @ ${+angle_deg.toFixed(2) % 360}` : "");

function SpeedControl({ rig }: { rig: Rig }) {
  const [dragged, setDragged] = useState<number>();
  const release = (rpm: number) => void driveRig(rpm).catch(showError).finally(() => setTimeout(() => setDragged(undefined), 500));
  const type = (text: string) => void post("/api/live/rig", { speed: /[a-z]/i.test(text) ? text : `${text} rpm` }).catch(showError);
  return (
    <>
      <Field label="Rig speed">
        <TextInput value={`${whole(dragged ?? rig.target_rpm)} rpm`} onCommit={type} />
      </Field>
      <input class="rig-slider" type="range" aria-label="Rig speed slider" min={0} max={Math.round(rig.top_rpm)} step={50} value={dragged ?? rig.target_rpm} onInput={(event) => setDragged(event.currentTarget.valueAsNumber)} onChange={(event) => release(event.currentTarget.valueAsNumber)} />
    </>
  );
}

export function RigCard({ rig, rpm }: { rig: Rig; rpm: number }) {
  const fit = (name: string, typed: string) => {
    const weights = rig.planes.map((plane) => [plane.name, plane.name === name ? typed : weightText(plane)]);
    fitRig(weights.filter(([, text]) => text).map((pair) => pair.join(": "))).catch(showError);
  };
  const actions = (
    <>
      <Action icon="play" onClick={() => sweepRig(rig, rpm, () => post("/api/live/clear"))}>
        Run up
      </Action>
      <Action icon="stop" onClick={() => driveRig(0, 4)}>
        Stop the rig
      </Action>
    </>
  );
  return (
    <Card title="Virtual rig" actions={actions}>
      <div class="fields">
        <SpeedControl rig={rig} />
        {rig.planes.map((plane) => (
          <Field key={plane.name} label={`Weight on ${plane.name}`} hint={`Angle ${rig.weight_angles.replace("-", " ")}`}>
            <TextInput value={weightText(plane)} placeholder="e.g. 0.5 g @ 90" onCommit={(typed) => fit(plane.name, typed)} />
          </Field>
        ))}
      </div>
    </Card>
  );
}
