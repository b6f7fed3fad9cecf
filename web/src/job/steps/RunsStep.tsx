import { get, useLoad } from "../../api";
import { isTable, itemsOf, tablesOf, textOf, type Table, type Value } from "../../form/document";
import { Form, MoreFields, type Key } from "../../form/fields";
import { Action, Card, Field } from "../../ui/controls";
import { showDone } from "../../ui/toast";
import { useJob, useReply } from "../context";
import { runKeys } from "../keys";
import { namesOf, withNamedReadings } from "../names";
import { NextRun, readingKeys, weightKeys } from "../NextRun";
import { Advice, Warnings } from "../notices";
import type { Reading, Runs } from "../replies";

const pieceWords = (piece: Value) =>
  isTable(piece)
    ? Object.entries(piece)
        .map(([key, value]) => `${key} ${textOf(value)}`)
        .join(", ")
    : textOf(piece);

const isSlowRoll = (run: Table) => textOf(run.slow_roll) === "true";

const recordingsOf = (run: Table) =>
  [run.recording, ...(isTable(run.recordings) ? Object.values(run.recordings) : itemsOf(run.recordings))]
    .map(textOf)
    .filter((name) => name.length > 1);

function RunCard({ run, index, readings }: { run: Table; index: number; readings?: Reading[] }) {
  const { document, set, edit } = useJob();
  const name = textOf(run.name) || `run ${index + 1}`;
  const weights = isTable(run.weights)
    ? Object.entries(run.weights)
    : itemsOf(run.weights).map((value, p) => [namesOf(document, "plane")[p], value] as const);
  const remove = () => {
    const kept = withNamedReadings(run, namesOf(document, "sensor"));
    set(["run", index], undefined);
    showDone(`Deleted run ${name}.`, () =>
      edit((job) => ({ ...job, run: [...itemsOf(job.run).slice(0, index), kept, ...itemsOf(job.run).slice(index)] })),
    );
  };
  const bySensor = (key: string, label: string, example: string) =>
    namesOf(document, "sensor").map(
      (sensor, s): Key => ({ key: [key, Array.isArray(run[key]) ? s : sensor], label: `${label}: ${sensor}`, example }),
    );
  const keys = [
    { key: "name", label: "Name" },
    ...weightKeys(document),
    ...(run.readings ? readingKeys(document) : []),
    ...runKeys,
    ...bySensor("broadband", "Broadband", "4.5 mm/s"),
  ];
  // A reading that is cleared from a list would otherwise hand its place to the next sensor's.
  const nameReadings = () =>
    Array.isArray(run.readings ?? run.broadband) &&
    set(["run", index], withNamedReadings(run, namesOf(document, "sensor")));
  return (
    <section class="card stack run" aria-label={`Run ${name}`}>
      <div class="row">
        <h2>{name}</h2>
        {weights.map(([plane, pieces]) => (
          <span key={plane} class="badge info wraps">
            {plane}: {itemsOf(pieces).map(pieceWords).join(" + ")}
          </span>
        ))}
        {isSlowRoll(run) && <span class="badge">slow roll</span>}
        <span class="grow muted small">
          {[readings?.[0]?.speed, textOf(run.condition), ...recordingsOf(run).map((path) => path.split("/").at(-1))]
            .filter(Boolean)
            .join(" · ")}
        </span>
        <Action class="quiet icon-only" icon="bin" label={`Delete run ${name}`} onClick={remove} />
      </div>
      <div class="readings">
        {readings?.map((reading) => (
          <div key={reading.sensor} class="readout">
            <div class="label">{reading.sensor}</div>
            <div class="value">
              {reading.amplitude}
              <span class="unit">{reading.unit}</span>
              {reading.phase}
            </div>
          </div>
        ))}
      </div>
      <div onClickCapture={nameReadings}>
        <MoreFields title="Edit" at={["run", index]} keys={keys} />
      </div>
    </section>
  );
}

/** For when a recording's channels are not named as the sensors are. */
function ChannelChoice({ recording }: { recording: string }) {
  const { path, document, set } = useJob();
  const channels = useLoad(
    () => get<string[]>(`${path}/channels?name=${encodeURIComponent(recording)}`),
    [recording],
  ).value;
  if (!channels) return null;
  const choice = (label: string, place: (string | number)[], value: Value | undefined) => (
    <Field key={label} label={label}>
      <select value={textOf(value)} onChange={(event) => set(place, event.currentTarget.value || undefined)}>
        <option value="">automatic</option>
        {[...new Set([...channels, textOf(value)])].filter(Boolean).map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </Field>
  );
  return (
    <Card title="Which channel is which?">
      <div class="fields">
        {tablesOf(document.sensor).map((sensor, s) =>
          choice(textOf(sensor.name), ["sensor", s, "channel"], sensor.channel),
        )}
        {choice("Tach", ["keyphase", "channel"], isTable(document.keyphase) ? document.keyphase.channel : undefined)}
      </div>
    </Card>
  );
}

export function RunsStep() {
  const { document, set, setup } = useJob();
  const runs = tablesOf(document.run);
  const reply = useReply<Runs>("runs");
  const measured = reply.busy ? undefined : reply.value;
  const problem = runs.length > 0 ? (reply.busy ? undefined : reply.refusal) : setup.refusal;
  const recording = runs.flatMap(recordingsOf).at(-1);
  const balancing = runs.filter((run) => !isSlowRoll(run));
  return (
    <Form.Provider value={{ document, set, problem }}>
      {runs.map((run, i) => (
        <RunCard key={i} run={run} index={i} readings={measured?.readings[balancing.indexOf(run)]} />
      ))}
      {problem && <Advice message={problem} tone="bad" here="runs" />}
      {recording && /channel|key-phase/.test(reply.refusal?.message ?? "") && <ChannelChoice recording={recording} />}
      {measured && <Warnings warnings={measured.warnings} here="runs" />}
      <NextRun measured={measured} />
    </Form.Provider>
  );
}
