import { get, post, useLoad } from "../../api";
import { itemsOf, withValue, type Table } from "../../form/document";
import { Fields, MoreFields } from "../../form/fields";
import { TableList } from "../../form/TableList";
import { TextEditor } from "../../form/TextEditor";
import { Action, Card } from "../../ui/controls";
import { dateOf, loadContents, type Contents } from "../../workspace/contents";
import { useJob } from "../context";
import { calibrationKeys, typedModes } from "../keys";
import { methodOf, methods, spelt } from "../methods";
import { namesOf } from "../names";
import type { Stored } from "../useStoredJob";

/** A title usually holds the machine's name and the date already. */
function labelOf(contents: Contents, { machine, title, changed }: Contents["coefficients"][number]) {
  const name = contents.machines.find((each) => each.id === machine)?.name ?? "";
  return [title.includes(name) ? "" : name, title, title.includes(dateOf(changed)) ? "" : dateOf(changed)]
    .filter(Boolean)
    .join(", ");
}

const layoutOf = (job: Table) => JSON.stringify([namesOf(job, "sensor").sort(), namesOf(job, "plane").sort()]);

function SavedCoefficients({ contents }: { contents: Contents }) {
  const { id: ownId, path, document, set } = useJob();
  const saved = contents.coefficients.filter((each) => !each.deleted);
  const use = async (id: number) =>
    set(["coefficients"], (await post<{ name: string }>(`${path}/coefficients/${id}`)).name);
  const ownMachine = contents.jobs.find((job) => job.id === ownId)?.machine;
  const unsaved = contents.jobs.filter(
    (job) =>
      job.machine === ownMachine &&
      job.id !== ownId &&
      !job.deleted &&
      job.outcome !== "" &&
      spelt(job.method) !== "amplitude-only" &&
      !saved.some((each) => each.machine === job.machine && each.title === job.title && each.changed >= job.changed),
  );
  const saveAndUse = async (job: number) => use((await post<{ id: number }>(`/api/jobs/${job}/coefficients`)).id);
  if (saved.length + unsaved.length === 0 && !document.coefficients) return null;
  return (
    <Card
      title="Trim from saved coefficients"
      actions={document.coefficients && <Action onClick={() => set(["coefficients"], undefined)}>Use none</Action>}
    >
      <p class="muted">With the same sensors and tach in the same places, one run is enough.</p>
      {saved.map(({ id, ...record }) => (
        <div key={id} class="row">
          <span class="grow">{labelOf(contents, { id, ...record })}</span>
          {document.coefficients === `coefficients-${id}.toml` ? (
            <span class="badge good">In use</span>
          ) : (
            <Action onClick={() => use(id)}>Use these</Action>
          )}
        </div>
      ))}
      {unsaved.map(({ id, title }) => (
        <div key={id} class="row">
          <span class="grow">From the earlier job {title}</span>
          <Action onClick={() => saveAndUse(id)}>Use these</Action>
        </div>
      ))}
    </Card>
  );
}

function PastJobs({ contents }: { contents: Contents }) {
  const { id, path, document, edit } = useJob();
  const finished = contents.jobs.filter((job) => !job.deleted && job.id !== id && job.runs > 1);
  const layouts = useLoad(
    () => Promise.all(finished.map(async (job) => layoutOf((await get<Stored>(`/api/jobs/${job.id}`)).document))),
    finished,
  ).value;
  const chosen = itemsOf(document.history);
  const nameOf = (job: number) => `history/${job}/job.toml`;
  const past = finished.filter((job, i) => layouts?.[i] === layoutOf(document) || chosen.includes(nameOf(job.id)));
  const include = async (jobs: number[], isIncluded: boolean) => {
    for (const job of isIncluded ? jobs : []) await post(`${path}/history/${job}`);
    const names = jobs.map(nameOf);
    edit((job) => {
      const list = [
        ...itemsOf(job.history).filter((name) => !names.some((each) => each === name)),
        ...(isIncluded ? names : []),
      ];
      return withValue(job, ["history"], list.length > 0 ? list : undefined);
    });
  };
  return (
    <Card
      title={`Jobs to learn from: ${chosen.length} chosen`}
      actions={
        past.length > 0 && (
          <Action
            onClick={() =>
              include(
                past.map((job) => job.id),
                true,
              )
            }
          >
            Use all
          </Action>
        )
      }
    >
      {past.length === 0 && (
        <p class="muted">
          No other job has two runs or more, and sensors and planes named as in this one. Name them alike under Sensors
          and planes, or finish or import some.
        </p>
      )}
      {past.map((job) => {
        const isChosen = chosen.includes(nameOf(job.id));
        return (
          <div key={job.id} class="row">
            <span class="grow">{labelOf(contents, job)}</span>
            {isChosen && <span class="badge good">In use</span>}
            <Action onClick={() => include([job.id], !isChosen)}>{isChosen ? "Leave out" : "Use"}</Action>
          </div>
        );
      })}
    </Card>
  );
}

export function MethodStep() {
  const { document, set, edit } = useJob();
  const chosen = methodOf(document);
  const contents = useLoad(loadContents, [document.coefficients]).value;
  const { rotor, ...withoutRotor } = document;
  return (
    <>
      <div class="methods" role="group" aria-label="Method">
        {methods.map((method) => {
          const starts =
            method.name === "influence" && document.coefficients ? 1 : method.starts(namesOf(document, "plane").length);
          return (
            <button
              key={method.name}
              class="card"
              aria-pressed={method === chosen}
              onClick={() => set(["method"], method.name)}
            >
              <span class="row">
                <b class="grow">{method.title}</b>
                <span class={starts > 1 ? "badge" : "badge good"}>{starts > 1 ? `${starts} starts` : "1 start"}</span>
              </span>
              <span>{method.summary}</span>
              <span class="muted small">Needs: {method.needs.join(" · ")}</span>
            </button>
          );
        })}
      </div>
      <p class="muted small">
        Starts are for this job's planes, and leave out the check run that should end every job.
      </p>
      {contents && chosen.name === "influence" && <SavedCoefficients contents={contents} />}
      {contents && chosen.name === "history" && <PastJobs contents={contents} />}
      {(chosen.usesModes || document.mode) && (
        <TableList {...typedModes(namesOf(document, "sensor"), namesOf(document, "plane"))} />
      )}
      <Card title="Options">
        {chosen.options && <Fields at={[]} keys={chosen.options} />}
        <div>
          {chosen.usesModel && (
            <MoreFields title="How far the calibration may be out" at={["calibration"]} keys={calibrationKeys} />
          )}
          <TextEditor
            label="Job file"
            document={withoutRotor}
            onApply={(typed) => edit(() => (rotor ? { ...typed, rotor } : typed))}
          />
        </div>
      </Card>
    </>
  );
}
