import { Refusal } from "../../api";
import { tablesOf, valueAt } from "../../form/document";
import { Fields, KeyFields, MoreFields, TextInput, type Key } from "../../form/fields";
import { Action, Card, Field } from "../../ui/controls";
import { showError } from "../../ui/toast";
import { useJob } from "../context";
import { planeKeys, sensorKeys, tachKeys, timeKeys } from "../keys";
import { methodOf } from "../methods";
import { namesOf, renamed, withAnother, type Part } from "../names";

/** Geometry is in plain view only for a method that needs it. */
function useKeys({ always, geometry, more }: Record<"always" | "geometry" | "more", Key[]>) {
  const { usesModel } = methodOf(useJob().document);
  return usesModel
    ? { shown: [...always, ...geometry], folded: more }
    : { shown: always, folded: [...geometry, ...more] };
}

function Parts({ part, title, about }: { part: Part; title: string; about: string }) {
  const { document, edit } = useJob();
  const { shown, folded } = useKeys(part === "sensor" ? sensorKeys : planeKeys);
  const names = namesOf(document, part);
  const rename = (index: number, name: string) => {
    if (name === "" || names.includes(name)) showError(new Refusal("bad-value", `give each ${part} a name of its own`));
    else edit((job) => renamed(job, part, index, name));
  };
  const remove = (index: number, name: string) => {
    if (part === "plane" && tablesOf(document.run).some((run) => valueAt(run, ["weights", name]) !== undefined)) {
      throw new Refusal(
        "bad-value",
        `a run carried a weight in plane ${name}: delete that run first, or lock the plane`,
      );
    }
    edit((job) => renamed(job, part, index, undefined));
  };
  const add = (
    <Action icon="add" onClick={() => edit((job) => withAnother(job, part))}>
      Add a {part}
    </Action>
  );
  return (
    <Card title={title} actions={add}>
      <p class="muted">{about}</p>
      {names.map((name, i) => (
        <div key={i} class="entry" role="group" aria-label={`${part} ${i + 1}`}>
          <div class="grow">
            <div class="fields">
              <Field label="Name">
                <TextInput value={name} onCommit={(typed) => rename(i, typed)} />
              </Field>
              <KeyFields at={[part, i]} keys={shown} />
            </div>
            <MoreFields
              title={part === "sensor" ? "Calibration and more" : "Stock, limits, drilling and more"}
              at={[part, i]}
              keys={folded}
            />
          </div>
          <Action
            class="quiet icon-only"
            icon="bin"
            label={`Remove ${part} ${name}`}
            disabled={names.length < 2}
            onClick={() => remove(i, name)}
          />
        </div>
      ))}
    </Card>
  );
}

export function LayoutStep() {
  const { shown, folded } = useKeys(tachKeys);
  const inTach = (spec: Key) => ({ ...spec, key: ["keyphase"].concat(spec.key as string) });
  return (
    <>
      <Parts
        part="sensor"
        title="Sensors"
        about="One for each point that you measure, even if you move one sensor between them."
      />
      <Parts part="plane" title="Planes" about="Where weights can go. Type each quantity with its unit." />
      <Card title="Tach">
        <div>
          <Fields at={["keyphase"]} keys={shown} />
          <MoreFields title="More" at={[]} keys={[...folded.map(inTach), ...timeKeys]} />
        </div>
      </Card>
    </>
  );
}
