import { useEffect, useState } from "preact/hooks";
import { post, useLoad } from "../api";
import { uploadTo } from "../job/context";
import { JobPage } from "../job/JobPage";
import { goTo } from "../shell/route";
import { Action, Card, Field, FilePicker } from "../ui/controls";
import { Notice, sentence } from "../ui/Notice";
import { showError } from "../ui/toast";
import { addJob, loadContents, titleFor, type Contents } from "./contents";
import { MachineCard, setDeleted } from "./MachineCard";
import { Rehearsal } from "./Rehearsal";
import "./workspace.css";

async function startJob(machine: string) {
  const title = titleFor(machine);
  goTo(
    "jobs",
    await addJob(machine, { format: 1, title, sensor: [{ name: "sensor 1", unit: "mm/s" }], plane: [{ name: "A" }] }),
  );
}

/** Asks which job is meant. Undefined gives up. */
type Chooser = (names: string[]) => Promise<string | undefined>;

async function importJob(machine: string, files: File[], choose: Chooser) {
  const id = await addJob(machine, {});
  const path = `/api/jobs/${id}`;
  let isImported = false;
  try {
    for (const file of files) await uploadTo(path, file);
    const { choices } = await post<{ choices?: string[] }>(`${path}/import`);
    const name = choices && (await choose(choices));
    if (name) await post(`${path}/import?name=${encodeURIComponent(name)}`);
    isImported = !choices || name !== undefined;
  } finally {
    if (isImported) goTo("jobs", id);
    else await setDeleted("jobs", id, true).then(() => post(`${path}/erase`));
  }
}

function NewJob({ machines }: { machines: Contents["machines"] }) {
  const [machine, setMachine] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    startJob(machine).catch(showError);
  };
  const [question, setQuestion] = useState<{ names: string[]; answer: (name?: string) => void }>();
  const choose: Chooser = (names) =>
    new Promise<string | undefined>((answer) => setQuestion({ names, answer })).finally(() => setQuestion(undefined));
  const importFiles = (files: File[]) => importJob(machine.trim() || "Imported", files, choose);
  return (
    <Card title="Balance a machine">
      <form class="stack" onSubmit={submit}>
        <Field label="Machine">
          <input
            required
            list="machines"
            placeholder="e.g. Exhaust fan 3"
            value={machine}
            onInput={(event) => setMachine(event.currentTarget.value)}
          />
        </Field>
        <datalist id="machines">
          {machines.map(({ id, name }) => (
            <option key={id} value={name} />
          ))}
        </datalist>
        <button class="primary">Start a job</button>
      </form>
      <div class="row imports">
        <FilePicker pick="folder" onPick={importFiles}>
          Import a folder
        </FilePicker>
        <FilePicker pick="files" onPick={importFiles}>
          Import a zip or files
        </FilePicker>
      </div>
      {question && (
        <div class="stack tight">
          <h3>Which job?</h3>
          {question.names.map((name) => (
            <Action key={name} onClick={() => question.answer(name)}>
              {name}
            </Action>
          ))}
          <Action class="quiet" onClick={() => question.answer()}>
            None
          </Action>
        </div>
      )}
    </Card>
  );
}

function Deleted({ contents, reload }: { contents: Contents; reload: () => void }) {
  const kinds = { machines: "Machine", jobs: "Job", coefficients: "Coefficients from" };
  const entries = (Object.keys(kinds) as (keyof Contents)[]).flatMap((kind) =>
    contents[kind].flatMap((entry) =>
      entry.deleted ? { kind, id: entry.id, name: `${kinds[kind]} ${"name" in entry ? entry.name : entry.title}` } : [],
    ),
  );
  const erase = async (id: number, name: string) => {
    if (confirm(`${name} and its recordings will be gone for good. Erase them?`))
      await post(`/api/jobs/${id}/erase`).then(reload);
  };
  if (entries.length === 0) return null;
  return (
    <details class="card machine">
      <summary>Deleted ({entries.length})</summary>
      {entries.map(({ kind, id, name }) => (
        <div key={kind + id} class="row line">
          <span class="grow">{name}</span>
          <Action onClick={() => setDeleted(kind, id, false).then(reload)}>Restore</Action>
          {kind === "jobs" && (
            <Action class="danger" onClick={() => erase(id, name)}>
              Erase
            </Action>
          )}
        </div>
      ))}
    </details>
  );
}

function WorkspacePage() {
  const [loads, setLoads] = useState(0);
  const reload = () => setLoads((count) => count + 1);
  const { value: contents, refusal } = useLoad(loadContents, [loads]);
  useEffect(() => {
    addEventListener("focus", reload);
    return () => removeEventListener("focus", reload);
  }, []);
  if (refusal) return <Notice tone="bad">{sentence(refusal.message)}</Notice>;
  if (!contents) return null;
  const machines = contents.machines.filter((machine) => !machine.deleted);
  return (
    <div class="workspace">
      <div class="stack">
        {machines.length === 0 ? <Rehearsal isWelcome /> : <h1>Machines</h1>}
        {machines.map((machine) => (
          <MachineCard key={machine.id} machine={machine} contents={contents} reload={reload} />
        ))}
        <Deleted contents={contents} reload={reload} />
      </div>
      <div class="stack">
        <NewJob machines={machines} />
        {machines.length > 0 && <Rehearsal />}
      </div>
    </div>
  );
}

export function JobsPage({ parts: [id, step] }: { parts: string[] }) {
  return id ? <JobPage key={id} id={Number(id)} step={step} /> : <WorkspacePage />;
}
