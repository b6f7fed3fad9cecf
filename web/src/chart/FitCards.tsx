import { useState } from "preact/hooks";
import { download, get, useLoad, type Warning } from "../api";
import { TextInput } from "../form/fields";
import { Action, Card, Field, Readout } from "../ui/controls";
import { Figure, type Panels } from "../ui/Figure";
import { Notice, sentence } from "../ui/Notice";

interface HeldOut {
  worst_percent: number;
  worst_at: number[];
}

interface Fitted {
  inputs: { name: string }[];
  output: { name: string };
  accuracy: { full_scale: number | null; points_left_out: HeldOut; curves_left_out: HeldOut | null };
  text: string;
  domain: string;
  figure: Panels;
  warnings: Warning[];
}

const exports = [
  ["c", "C"],
  ["py", "Python"],
  ["xlsx", "Workbook"],
  ["txt", "Cell formula"],
  ["json", "Model"],
  ["csv", "Points"],
  ["zip", "All the work"],
] as const;

const rounded = (value: number, digits: number) => String(Number(value.toPrecision(digits)));

function WorstError({ label, error, fit }: { label: string; error: HeldOut; fit: Fitted }) {
  const place = fit.inputs.map(({ name }, k) => `${name} ${rounded(error.worst_at[k] ?? 0, 4)}`).join(", ");
  const unit = fit.accuracy.full_scale === null ? "% of the value" : "% of full scale";
  return (
    <div role="group" aria-label={label}>
      <Readout label={label} value={error.worst_percent.toFixed(error.worst_percent < 0.1 ? 4 : 2)} unit={unit} />
      <p class="muted small">at {place}</p>
    </div>
  );
}

function ValueCard({ path, revision, fit }: { path: string; revision: number; fit: Fitted }) {
  const [typed, setTyped] = useState<Record<number, string>>({});
  const place = fit.inputs.map((_, k) => typed[k] ?? "");
  const { value, refusal, busy } = useLoad(
    async () =>
      place.every(Boolean)
        ? (await get<{ values: number[] }>(`${path}/value?at=${encodeURIComponent(place.join(";"))}`)).values[0]
        : undefined,
    [revision, place],
  );
  return (
    <Card title="Read a value">
      <p class="muted">It has values {fit.domain}.</p>
      <div class="fields">
        {fit.inputs.map(({ name }, k) => (
          <Field key={k} label={name}>
            <TextInput value={typed[k] ?? ""} onCommit={(text) => setTyped((old) => ({ ...old, [k]: text }))} />
          </Field>
        ))}
      </div>
      {!busy && value !== undefined && <Readout label={fit.output.name} value={rounded(value, 5)} />}
      {!busy && refusal && <Notice tone="warn">{sentence(refusal.message)}</Notice>}
    </Card>
  );
}

export function FitCards(props: { path: string; revision: number; isSaved: boolean; title: string }) {
  const { path, revision } = props;
  const { value: fit, refusal, busy } = useLoad(() => get<Fitted>(`${path}/fit`), [revision]);
  if (!fit) return refusal && !busy ? <Notice tone="bad">{sentence(refusal.message)}</Notice> : <progress />;
  const { points_left_out: points, curves_left_out: curves } = fit.accuracy;
  const save = (ending: string) => download(`${path}/export/${ending}`, `${props.title || "chart"}.${ending}`);
  return (
    <fieldset class="beside-panel" disabled={busy || !props.isSaved}>
      <Card title="Fit">
        <div class="columns">
          <WorstError label="Worst with a point left out" error={points} fit={fit} />
          {curves && <WorstError label="Worst with a curve left out" error={curves} fit={fit} />}
        </div>
        {fit.warnings.map(({ message }) => (
          <Notice key={message} tone="warn">
            {sentence(message)}
          </Notice>
        ))}
        <Figure panels={fit.figure} />
        <details>
          <summary>What was chosen</summary>
          <pre class="scrolls">{fit.text}</pre>
        </details>
      </Card>
      <div class="stack">
        <ValueCard path={path} revision={revision} fit={fit} />
        <Card title="Export">
          <div class="row">
            {exports.map(([ending, words]) => (
              <Action key={ending} icon="download" onClick={() => save(ending)}>
                {words}
              </Action>
            ))}
          </div>
        </Card>
      </div>
    </fieldset>
  );
}
