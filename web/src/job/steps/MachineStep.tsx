import { textOf, valueAt, withValue } from "../../form/document";
import { Fields } from "../../form/fields";
import { Card, Segmented } from "../../ui/controls";
import { useJob } from "../context";
import { ArcArrow, Dial, pointAt, rim, viewOf } from "../Dial";
import { amplitudes } from "../keys";
import { spelt } from "../methods";

function Convention({
  name,
  label,
  choices,
  hint,
}: {
  name: string;
  label: string;
  choices: [string, string][];
  hint?: string;
}) {
  const { document, edit } = useJob();
  const choose = (choice: string) =>
    edit((job) => {
      const chosen = withValue(job, ["conventions", name], choice);
      const place = ["conventions", "viewed_from"];
      return name === "rotation" && !valueAt(job, place) ? withValue(chosen, place, "where you stand") : chosen;
    });
  const value = spelt(textOf(valueAt(document, ["conventions", name])));
  return (
    <div class="field">
      <span class="label">{label}</span>
      <Segmented label={label} value={value} choices={choices} onChange={choose} />
      {hint && <span class="hint">{hint}</span>}
    </div>
  );
}

function MachinePicture() {
  const { document } = useJob();
  const view = viewOf(document);
  const isKnown = view.counts !== 0 || valueAt(document, ["conventions", "rotation"]) !== undefined;
  const example = pointAt(rim - 16, view.counts * 60);
  const way = (sign: number) => (sign > 0 ? "clockwise" : "anticlockwise");
  return (
    <Card>
      <Dial
        view={isKnown ? view : { turns: 0, counts: 0, caption: "The end of the rotor" }}
        label="The end of the rotor, with its rotation and its angles"
      >
        {view.counts !== 0 && (
          <>
            <path class="spoke" d={`M0 ${-rim}V0L${example.x} ${example.y}`} />
            <ArcArrow kind="counting" radius={68} from={0} to={view.counts * 48} />
            <circle class="piece" cx={example.x} cy={example.y} r={11} />
            <text class="counting" y={44}>
              a weight at 60°
            </text>
          </>
        )}
      </Dial>
      <p class="caption">
        {view.counts === 0 ? (
          "Say which way the rotor turns and which way you count. A guess could mirror the answer, so none is made."
        ) : (
          <>
            It turns <b class="rotation">{way(view.turns)}</b>. Angles count <b class="counting">{way(view.counts)}</b>{" "}
            from the zero mark.
          </>
        )}
      </p>
    </Card>
  );
}

export function MachineStep() {
  return (
    <div class="columns">
      <Card title="Stand where you can see the end of the rotor">
        <Fields
          at={[]}
          keys={[
            { key: "title", label: "Job title" },
            { key: ["conventions", "viewed_from"], label: "Seen from", example: "the motor" },
          ]}
        />
        <Convention
          name="rotation"
          label="From there it turns"
          choices={[
            ["cw", "Clockwise"],
            ["ccw", "Anticlockwise"],
          ]}
        />
        <Convention
          name="weight_angles"
          label="Weight angles count"
          choices={[
            ["against-rotation", "Against rotation"],
            ["with-rotation", "With rotation"],
          ]}
        />
        <Convention
          name="phase"
          label="Phase is"
          choices={[
            ["lag", "Lag"],
            ["lead", "Lead"],
          ]}
          hint="Needed for typed readings. If moving a weight against rotation raises your meter's phase, it shows lag."
        />
        <Convention
          name="amplitude"
          label="Amplitudes are"
          choices={amplitudes.map((name) => [name, name])}
          hint="Peak, unless you say otherwise."
        />
      </Card>
      <MachinePicture />
    </div>
  );
}
