import type { FunctionComponent } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { get, useLoad, type Place } from "../api";
import { textOf, withValue, type Table, type Value } from "../form/document";
import { Form } from "../form/fields";
import { linkTo } from "../shell/route";
import { Action } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { Notice, sentence } from "../ui/Notice";
import { JobContext, useJob, type OpenJob } from "./context";
import { methodOf } from "./methods";
import { Advice, stepFor, stepTitles, type StepName } from "./notices";
import type { Setup } from "./replies";
import { GeometryStep } from "./steps/GeometryStep";
import { LayoutStep } from "./steps/LayoutStep";
import { MachineStep } from "./steps/MachineStep";
import { MethodStep } from "./steps/MethodStep";
import { ResultStep } from "./steps/ResultStep";
import { RotorStep } from "./steps/RotorStep";
import { RunsStep } from "./steps/RunsStep";
import { WeightsStep } from "./steps/WeightsStep";
import { useStoredJob } from "./useStoredJob";
import "./job.css";
import "./dial.css";

const views: Record<StepName, FunctionComponent> = {
  machine: MachineStep,
  method: MethodStep,
  rotor: RotorStep,
  layout: LayoutStep,
  geometry: GeometryStep,
  runs: RunsStep,
  weights: WeightsStep,
  result: ResultStep,
};

function stepsOf(job: Table) {
  const { usesModel } = methodOf(job);
  const isNeeded = (step: StepName) =>
    step === "rotor" ? usesModel || job.rotor !== undefined : step !== "geometry" || usesModel;
  return (Object.keys(views) as StepName[]).filter(isNeeded);
}

function Steps({ asked }: { asked?: string }) {
  const { id, document, setup } = useJob();
  const steps = stepsOf(document);
  const step = steps.find((each) => each === asked) ?? (document.run ? "runs" : "machine");
  const next = steps[steps.indexOf(step) + 1];
  const stuckAt = setup.refusal ? stepFor(setup.refusal) : setup.value?.is_confirmed === false ? "geometry" : undefined;
  // The later steps ask the server themselves. A choice that is still to make is asked for by its own step.
  const objection =
    ["method", "rotor", "layout", "geometry"].includes(step) || setup.refusal?.code !== "missing-convention";
  const isDue = stuckAt && steps.indexOf(stuckAt) <= steps.indexOf(step) && steps.indexOf(step) < steps.indexOf("runs");
  const View = views[step];
  const start = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // So that Tab goes on from the top of the new step.
    if (window.document.activeElement?.tagName === "A") start.current?.focus({ preventScroll: true });
  }, [step]);
  return (
    <div class="job">
      <nav class="steps" aria-label="Steps">
        {steps.map((each, i) => (
          <a key={each} href={linkTo("jobs", id, each)} aria-current={each === step ? "step" : undefined}>
            <span class={each === stuckAt ? "number warn" : "number"} aria-hidden>
              {each === stuckAt ? "!" : i + 1}
            </span>
            {stepTitles[each]}
          </a>
        ))}
      </nav>
      <div class="stack step" ref={start} tabIndex={-1}>
        <View />
        <div class="onward">
          <div class="grow">
            {setup.refusal && objection && isDue && <Advice message={setup.refusal} tone="warn" here={step} />}
          </div>
          {next && (
            <a class="button primary" href={linkTo("jobs", id, next)}>
              Next: {stepTitles[next]} <Icon name="next" />
            </a>
          )}
        </div>
      </div>
    </div>
  );
}

export function SaveFailure({ store }: Pick<ReturnType<typeof useStoredJob>, "store">) {
  if (!store.failure) return null;
  const isConflict = store.failure.code === "edit-conflict";
  const ways = (
    <>
      <Action onClick={store.load}>{isConflict ? "Take the other tab's version" : "Drop this edit"}</Action>
      <Action onClick={isConflict ? store.overwrite : store.save}>
        {isConflict ? "Keep this version" : "Try again"}
      </Action>
    </>
  );
  return (
    <div class="unsaved">
      <Notice tone="bad" action={store.stored && ways}>
        {sentence(store.failure.message)}
      </Notice>
    </div>
  );
}

export function JobPage({ id, step }: { id: number; step?: string }) {
  const { store, status } = useStoredJob(id);
  const { path, draft, editDraft } = store;
  const [refreshes, setRefreshes] = useState(0);
  const version = `${store.stored?.revision}.${refreshes}`;
  const setup = useLoad(() => get<Setup>(`${path}/setup`), [version]);
  if (!store.stored) return <SaveFailure store={store} />;

  const { document, edit, isSaved } = store;
  const set = (place: Place, value: Value | undefined) => edit((job) => withValue(job, place, value));
  const saved = async () => {
    await store.save();
    if (store.failure) throw store.failure;
  };
  const refresh = () => setRefreshes((count) => count + 1);
  const job: OpenJob = {
    id,
    path,
    machine: store.stored.machine,
    document,
    edit,
    set,
    version,
    isSaved,
    saved,
    refresh,
    status,
    setup,
    draft,
    editDraft,
    nextRun: draft.run,
    setNextRun: (change) => editDraft(({ run }) => ({ run: change(run) })),
  };
  return (
    <JobContext.Provider value={job}>
      <Form.Provider value={{ document, set, problem: setup.refusal }}>
        <div class="stack">
          <div class="row">
            <div class="grow">
              <a class="muted small" href={linkTo("jobs")}>
                {job.machine}
              </a>
              <h1>{textOf(document.title) || "Untitled job"}</h1>
            </div>
            <span class={store.failure ? "badge bad" : "muted small"}>
              {isSaved ? "Saved" : store.failure ? "Not saved" : "Saving"}
            </span>
            <Action class="quiet" icon="back" disabled={!store.canUndo} onClick={store.undo}>
              Undo edit
            </Action>
          </div>
          <SaveFailure store={store} />
          <Steps asked={step} />
        </div>
      </Form.Provider>
    </JobContext.Provider>
  );
}
