import { useEffect, useRef } from "preact/hooks";
import { post, Refusal, useLoad } from "../api";
import { isTable, itemsOf, tablesOf, textOf, valueAt, withValue, type Table } from "../form/document";
import { Fields, Form, MoreFields, type Key } from "../form/fields";
import { linkTo } from "../shell/route";
import { Action, Card, Field, Segmented } from "../ui/controls";
import { Notice, sentence } from "../ui/Notice";
import { useJob } from "./context";
import { runKeys, vectorTableKeys } from "./keys";
import { methodOf } from "./methods";
import { namesOf } from "./names";
import type { Runs } from "./replies";
import { Live, Loose, Upload } from "./RunSources";

export const weightKeys = (job: Table) =>
  namesOf(job, "plane").map(
    (plane): Key => ({ key: ["weights", plane], label: `Weights in ${plane}`, kind: "list", example: "5 g @ 30" }),
  );

export const readingKeys = (job: Table) =>
  tablesOf(job.sensor).map(
    (sensor): Key => ({
      key: ["readings", textOf(sensor.name)],
      label: `${textOf(sensor.name)}, ${textOf(sensor.unit)}`,
      example: methodOf(job).name === "amplitude-only" ? "4.2" : "4.2 @ 110",
    }),
  );

/** The name asked for or a usual one, with a number after it if another run has it. */
function nameFor(run: Table, job: Table) {
  const taken = tablesOf(job.run).map((each) => textOf(each.name));
  const planes = isTable(run.weights) ? Object.keys(run.weights) : [];
  const name =
    textOf(run.name) ||
    (run.slow_roll
      ? "slow roll"
      : planes.length === 0
        ? "as found"
        : planes.length === 1
          ? `trial ${planes[0]}`
          : "run");
  let n = 1;
  while (taken.includes(n > 1 ? `${name} ${n}` : name)) n++;
  return n > 1 ? `${name} ${n}` : name;
}

function TrialNeeds() {
  const { document, set } = useJob();
  const keys: Key[] = [
    { key: ["machine", "mass"], label: "Rotor mass", example: "85 kg" },
    { key: ["machine", "speed"], label: "Top service speed", example: "2950 rpm" },
    { key: ["plane", 0, "radius"], label: `Radius in ${namesOf(document, "plane")[0]}`, example: "40 mm" },
  ];
  return (
    <Form.Provider value={{ document, set }}>
      <Notice tone="info">Next comes a trial weight. Choose your own, or give these to have a safe one suggested.</Notice>
      <Fields at={[]} keys={keys} />
    </Form.Provider>
  );
}

function Suggestion({ measured }: { measured?: Runs }) {
  const { id, document, nextRun, setNextRun } = useJob();
  if (!document.run) {
    return (
      <p class="muted">
        Start with the machine as you found it
        {methodOf(document).sweeps ? ": record from low speed up through the criticals." : ", at a steady speed."}
      </p>
    );
  }
  if (!measured || nextRun.weights) return null;
  const { trial, no_trial: obstacle } = measured;
  if (obstacle?.code === "missing-key") return <TrialNeeds />;
  if (obstacle) return <Notice tone="warn">{sentence(obstacle.message)}</Notice>;
  if (!trial) {
    return (
      <Notice
        tone="good"
        action={
          <a class="button" href={linkTo("jobs", id, "weights")}>
            See the weights
          </a>
        }
      >
        {methodOf(document).takesTrials ? "No more trials are needed." : "This method needs no trial."}
      </Notice>
    );
  }
  const use = () => setNextRun((run) => ({ ...run, weights: { [trial.plane]: trial.piece.typed } }));
  return (
    <Notice tone="info" action={<Action onClick={use}>Use this trial</Action>}>
      <b>
        Try {trial.piece.mass} {trial.piece.place} in plane {trial.plane}
      </b>
      , with no other trial weight on.
      <div class="muted small">
        The mass: {trial.mass_reason}. The angle: {trial.angle_reason}.
      </div>
    </Notice>
  );
}

export function NextRun({ measured }: { measured?: Runs }) {
  const { path, version, document, edit, draft, editDraft, nextRun, setNextRun } = useJob();
  const sensors = namesOf(document, "sensor");
  const last = tablesOf(document.run).at(-1);
  const wasUploaded = textOf(last?.recording).startsWith("files/");
  const source = draft.source ?? (last?.readings ? "type" : last?.vectors ? "table" : wasUploaded ? "upload" : "live");
  const point = sensors.find((sensor) => sensor === draft.point) ?? "";
  const setPoint = (chosen: string) => editDraft(() => ({ point: chosen }));

  const end = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // A run that is already prepared is what the user came for, however many runs stand above it.
    if (nextRun.weights) end.current?.scrollIntoView({ block: "end" });
  }, [measured === undefined]);

  const { weights } = nextRun;
  const totals = useLoad(
    async () => (weights ? await post<string[]>(`${path}/next-run`, { weights }) : []),
    [weights, weights && version],
  );

  // A recording takes time, during which the weights may still be corrected, so the draft is read anew.
  const add = (measurements: Table) =>
    setNextRun((latest) => {
      const run = { ...latest, readings: undefined, recordings: undefined, ...measurements };
      edit((job) => ({ ...job, run: [...itemsOf(job.run), { ...run, name: nameFor(run, job) }] }));
      return { condition: latest.condition, sweep: latest.sweep };
    });
  const addAsFarAsItGoes = () => {
    if (!nextRun.readings && !nextRun.recordings) throw new Refusal("missing-key", "type a reading first");
    add({ readings: nextRun.readings, recordings: nextRun.recordings });
  };
  const takeRecording = (name: string, further?: string[]) => {
    if (point === "") return add({ recording: name, with: further });
    const recordings = { ...(isTable(nextRun.recordings) ? nextRun.recordings : {}), [point]: name };
    const waiting = sensors.find((sensor) => recordings[sensor] === undefined);
    setPoint(waiting ?? sensors[0] ?? "");
    if (waiting) setNextRun((run) => ({ ...run, recordings }));
    else add({ recordings });
  };

  const isRecorded = source === "live" || source === "upload";
  const isBareAgain = document.run && !nextRun.weights && !nextRun.slow_roll;
  return (
    <Form.Provider
      value={{ document: nextRun, set: (place, value) => setNextRun((run) => withValue(run, place, value)) }}
    >
      <Card title="Next run" actions={!isBareAgain && <span class="badge info">{nameFor(nextRun, document)}</span>}>
        <Suggestion measured={measured} />
        <div>
          <Fields at={[]} keys={weightKeys(document)} />
          <p class="muted small gap">
            {isBareAgain
              ? "With these empty, the run counts as one with every added weight taken off."
              : "List all that is on the rotor beyond as found, such as “5 g @ 30; 2 g @ hole 4”."}
          </p>
          {totals.refusal && <Notice tone="bad">{sentence(totals.refusal.message)}</Notice>}
          <MoreFields title="Name, speed and condition" at={[]} keys={[{ key: "name", label: "Name" }, ...runKeys]} />
        </div>
        <Segmented
          label="Readings come from"
          value={source}
          onChange={(chosen) => editDraft(() => ({ source: chosen }))}
          choices={[
            ["live", "Measure live"],
            ["upload", "Upload"],
            ["table", "Table of vectors"],
            ["type", "Type readings"],
          ]}
        />
        {isRecorded && sensors.length > 1 && (
          <div class="fields">
            <Field label="Points">
              <select value={point} onChange={(event) => setPoint(event.currentTarget.value)}>
                <option value="">All at once</option>
                {sensors.map((sensor) => (
                  <option key={sensor} value={sensor}>
                    Only {sensor}
                    {valueAt(nextRun, ["recordings", sensor]) ? " ✓" : ""}
                  </option>
                ))}
              </select>
            </Field>
          </div>
        )}
        {isRecorded && point && (
          <Notice tone="info">Put the sensor at {point}. The run is added once every point is measured.</Notice>
        )}
        {source === "live" && (
          <Live name={nameFor(nextRun, document)} point={point} totals={totals} onDone={takeRecording} />
        )}
        {source === "upload" && <Upload kind="recording" onDone={takeRecording} />}
        {source === "table" && <Fields at={[]} keys={vectorTableKeys} />}
        {source === "table" && <Upload kind="vectors" onDone={(vectors) => add({ vectors })} />}
        {source === "type" && <Fields at={[]} keys={readingKeys(document)} />}
        <Loose onDone={takeRecording} />
        {(source === "type" || nextRun.recordings) && (
          <div>
            <Action class={source === "type" ? "primary" : ""} icon="add" onClick={addAsFarAsItGoes}>
              {source === "type" ? "Add this run" : "Add the run without the other points"}
            </Action>
          </div>
        )}
      </Card>
      <div ref={end} />
    </Form.Provider>
  );
}
