import { post, useLoad } from "../../api";
import { itemsOf, withValue } from "../../form/document";
import { Fields, MoreFields } from "../../form/fields";
import { TableList } from "../../form/TableList";
import { TextEditor } from "../../form/TextEditor";
import { Action, Card } from "../../ui/controls";
import { dateOf, loadContents, type Contents } from "../../workspace/contents";
import { useJob } from "../context";
import { calibrationKeys, typedModes } from "../keys";
import { methodOf, methods } from "../methods";
import { namesOf } from "../names";

const machineName = (contents: Contents, id: number) => contents.machines.find((machine) => machine.id === id)?.name;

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
      {saved.map(({ id, machine, title, changed }) => (
        <div key={id} class="row">
          <span class="grow">
            <b>{machineName(contents, machine)}</b>: {title}, {dateOf(changed)}
          </span>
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
  const past = contents.jobs.filter((job) => !job.deleted && job.id !== id && job.runs > 1);
  const nameOf = (job: number) => `history/${job}/job.toml`;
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
  const chosen = itemsOf(document.history);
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
        <p class="muted">This workspace has no other job with two runs or more. Finish or import some first.</p>
      )}
      {past.map((job) => {
        const isChosen = chosen.includes(nameOf(job.id));
        return (
          <div key={job.id} class="row">
            <span class="grow">
              <b>{machineName(contents, job.machine)}</b>: {job.title}, {dateOf(job.changed)}
            </span>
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
