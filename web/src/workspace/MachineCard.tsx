import { useState } from "preact/hooks";
import { get, put } from "../api";
import { TextInput } from "../form/fields";
import { methodNamed } from "../job/methods";
import type { Stored } from "../job/useStoredJob";
import { goTo, linkTo } from "../shell/route";
import { Action } from "../ui/controls";
import { showDone, showError } from "../ui/toast";
import { addJob, dateOf, standingTones, titleFor, type Contents } from "./contents";

export const setDeleted = (kind: keyof Contents, id: number, isDeleted: boolean) =>
  put(`/api/${kind}/${id}/deleted`, isDeleted);

/** A new job with an earlier one's set-up, and none of its measurements or files. */
async function startAgain(job: number) {
  const { machine, document } = await get<Stored>(`/api/jobs/${job}`);
  const title = titleFor(machine);
  goTo(
    "jobs",
    await addJob(machine, { ...document, title, run: undefined, coefficients: undefined, history: undefined }),
    "method",
  );
}

function Outcome({ job }: { job: Contents["jobs"][number] }) {
  if (job.outcome === "") return <span class="badge">in progress</span>;
  if (job.outcome === "answered") return <span class="badge info">weights found</span>;
  return <span class={`badge ${standingTones[job.outcome]}`}>{job.outcome}</span>;
}

export function MachineCard({
  machine,
  contents,
  reload,
}: {
  machine: Contents["machines"][number];
  contents: Contents;
  reload: () => void;
}) {
  const [isRenaming, setRenaming] = useState(false);
  const isOwn = (entry: { machine: number; deleted: number }) => entry.machine === machine.id && !entry.deleted;
  const jobs = contents.jobs.filter(isOwn);
  const latest = jobs[0];
  const bin = (kind: keyof Contents, id: number, name: string) => {
    const remove = async () => {
      await setDeleted(kind, id, true);
      reload();
      showDone(`Deleted ${name}.`, () => setDeleted(kind, id, false).then(reload));
    };
    return <Action class="quiet icon-only" icon="bin" label={`Delete ${name}`} onClick={remove} />;
  };
  const rename = (to: string) => {
    setRenaming(false);
    put(`/api/machines/${machine.id}`, { from: machine.name, to }).then(reload, showError);
  };
  return (
    <section class="card machine" aria-label={machine.name}>
      <div class="row">
        <h2 class="grow">
          {isRenaming ? <TextInput aria-label="Machine's name" value={machine.name} onCommit={rename} /> : machine.name}
        </h2>
        {latest && (
          <Action class="quiet" icon="add" onClick={() => startAgain(latest.id)}>
            Balance again
          </Action>
        )}
        <Action
          class="quiet icon-only"
          icon="edit"
          label={`Rename ${machine.name}`}
          onClick={() => setRenaming(!isRenaming)}
        />
        {bin("machines", machine.id, `machine ${machine.name}`)}
      </div>
      {jobs.map((job) => (
        <div key={job.id} class="row line">
          <a class="grow" href={linkTo("jobs", job.id)}>
            <b>{job.title || "Untitled job"}</b>
            <span class="muted small">
              {methodNamed(job.method).title} · {job.runs} {job.runs === 1 ? "run" : "runs"} · {dateOf(job.changed)}
            </span>
          </a>
          <Outcome job={job} />
          {bin("jobs", job.id, `job ${job.title}`)}
        </div>
      ))}
      {contents.coefficients.filter(isOwn).map((saved) => (
        <div key={saved.id} class="row line">
          <span class="grow muted">
            Coefficients from {saved.title}, {dateOf(saved.changed)}
          </span>
          {bin("coefficients", saved.id, `coefficients from ${saved.title}`)}
        </div>
      ))}
    </section>
  );
}
