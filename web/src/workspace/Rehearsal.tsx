import singleDiscRotor from "../../../examples/single-disc/rotor.toml";
import { post } from "../api";
import type { Table } from "../form/document";
import { ArcArrow, Dial, pointAt } from "../job/Dial";
import { connect } from "../live/feed";
import { driveRig } from "../live/rig";
import { goTo } from "../shell/route";
import { Action, Card } from "../ui/controls";
import { addJob } from "./contents";

const conventions = { rotation: "ccw", viewed_from: "the motor", weight_angles: "against-rotation", phase: "lag" };

async function rehearse(rig: string, rpm: number, job: Table) {
  await connect(`rig:live/rigs/${rig}/rig.toml`, { rate: "5120 Hz" });
  await driveRig(rpm);
  goTo("jobs", await addJob(`Virtual ${rig} rig`, { format: 1, conventions, ...job }));
}

const withTrials = () =>
  rehearse("four-disc", 2000, {
    title: "Rehearsal with trial weights",
    sensor: ["x1", "x6"].map((name) => ({ name, unit: "um" })),
    plane: ["A", "B"].map((name) => ({ name, radius: "40 mm", holes: 16 })),
    machine: { mass: "4.3 kg", speed: "2000 rpm" },
    verdict: { limit: "5 um" },
  });

const withRunUp = async () =>
  rehearse("single-disc", 300, {
    title: "Rehearsal of one run-up",
    method: "run-up",
    rotor: await post<Table>("/api/toml/read", singleDiscRotor),
    keyphase: { mounted: "90 R", tape: 0 },
    sensor: [
      { name: "x", unit: "um", position: "200 mm", mounted: "90 R" },
      { name: "y", unit: "um", position: "200 mm", mounted: "top" },
    ],
    plane: [{ name: "disc", position: "230 mm", radius: "30 mm", holes: 16 }],
    verdict: { limit: "30 um" },
  });

export function Rehearsal({ isWelcome }: { isWelcome?: boolean }) {
  const buttons = (
    <div class="row imports">
      <Action class={isWelcome ? "primary" : ""} icon="play" onClick={withTrials}>
        Rehearse with trial weights
      </Action>
      <Action icon="play" onClick={withRunUp}>
        Rehearse one run-up
      </Action>
    </div>
  );
  if (!isWelcome) return <Card title="Practise on the virtual rig">{buttons}</Card>;
  const weight = pointAt(104, 60);
  return (
    <section class="card stack welcome">
      <div class="stack">
        <h1>Try a whole job before you go to the machine</h1>
        <p class="muted">
          The virtual rig is a simulated rotor with an unbalance hidden in it. Take its runs, fit the weights and watch
          the vibration fall. It takes a few minutes and needs no hardware.
        </p>
        {buttons}
      </div>
      <Dial view={{ turns: -1, counts: 1, caption: "" }} label="A rotor with a correction weight">
        <ArcArrow kind="counting" radius={68} from={0} to={48} />
        <circle class="piece" cx={weight.x} cy={weight.y} r={11} />
      </Dial>
    </section>
  );
}
