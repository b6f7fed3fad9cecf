import { useContext } from "preact/hooks";
import { isTable, itemsOf, tablesOf, textOf, type Table, type Value } from "../../form/document";
import { Form, MoreFields, type Key } from "../../form/fields";
import { Action, Card, Field } from "../../ui/controls";
import { showDone } from "../../ui/toast";
import { useJob, useReply } from "../context";
import { recordingKeys, runKeys, timeKeys, vectorTableKeys } from "../keys";
import { useContents, WhichRecording } from "../FileChoices";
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

const filesOf = (run: Table) => [...recordingsOf(run), ...[...itemsOf(run.with), run.vectors].map(textOf)];

/** Each run's readings. A table of vectors has several sets, one for each of its speeds. */
function readingsByRun(runs: Table[], measured: Runs) {
  let next = 0;
  return runs.map((run) => {
    if (isSlowRoll(run)) return [];
    const first = next++;
    while (run.vectors && next < measured.names.length && measured.names[next] === measured.names[first]) next++;
    return measured.readings.slice(first, Math.min(next, first + 4)).flat();
  });
}

function RunCard({ run, index, readings }: { run: Table; index: number; readings?: Reading[] }) {
  const { document, set, edit } = useJob();
  const { problem } = useContext(Form);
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
    ...(run.vectors ? vectorTableKeys : recordingsOf(run).length > 0 ? [...recordingKeys, ...timeKeys] : []),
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
          {[run.vectors ? "" : readings?.[0]?.speed, textOf(run.condition), ...filesOf(run).map((path) => path.split("/").at(-1))]
            .filter(Boolean)
            .join(" · ")}
        </span>
        <Action class="quiet icon-only" icon="bin" label={`Delete run ${name}`} onClick={remove} />
      </div>
      <div class="readings">
        {readings?.map((reading, i) => (
          <div key={i} class="readout">
            <div class="label">{run.vectors ? `${reading.sensor}, ${reading.speed ?? ""}` : reading.sensor}</div>
            <div class="value">
              {reading.amplitude}
              <span class="unit">{reading.unit}</span>
              {reading.phase}
            </div>
          </div>
        ))}
      </div>
      {!readings && run.recording !== undefined && problem && <WhichRecording run={run} index={index} />}
      <div onClickCapture={nameReadings}>
        <MoreFields title="Edit" at={["run", index]} keys={keys} />
      </div>
    </section>
  );
}

/** For when a recording's channels are not named as the sensors are. */
function ChannelChoice({ run, recording }: { run: Table; recording: string }) {
  const { document, set } = useJob();
  const channels = useContents(recording, run)?.channels;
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
  const recorded = runs.filter((run) => recordingsOf(run).length > 0).at(-1);
  const readings = measured && readingsByRun(runs, measured);
  return (
    <Form.Provider value={{ document, set, problem }}>
      {runs.map((run, i) => (
        <RunCard key={i} run={run} index={i} readings={readings?.[i]} />
      ))}
      {problem && <Advice message={problem} tone="bad" here="runs" />}
      {recorded && /channel|key-phase/.test(reply.refusal?.message ?? "") && (
        <ChannelChoice run={recorded} recording={recordingsOf(recorded).at(-1) ?? ""} />
      )}
      {measured && <Warnings warnings={measured.warnings} here="runs" />}
      <NextRun measured={measured} />
    </Form.Provider>
  );
}
