import { useState } from "preact/hooks";
import { post, useLoad } from "../../api";
import { itemsOf, textOf, valueAt, withValue, type Table } from "../../form/document";
import { Fields, Form } from "../../form/fields";
import { goTo } from "../../shell/route";
import { Action, Card, Readout } from "../../ui/controls";
import { Figure } from "../../ui/Figure";
import { Notice, sentence } from "../../ui/Notice";
import { Bars, figures, percent, predictedChanges } from "../Bars";
import { useJob, useReply } from "../context";
import { viewOf } from "../Dial";
import { solveKeys } from "../keys";
import { Fresh, Warnings } from "../notices";
import { PlaneCard } from "../PlaneCard";
import type { Answer, Balanced, PlaneAnswer } from "../replies";

function Prediction({ answer }: { answer: Answer }) {
  return (
    <>
      <div class={answer.reduction > 0 ? "good" : "bad"}>
        <Readout
          label={answer.reduction < 0 ? "Predicted to rise by" : "Predicted to fall by"}
          value={percent(answer.reduction)}
          unit="%"
        />
      </div>
      <Bars rows={predictedChanges(answer)} after="Predicted" />
    </>
  );
}

function WhatIf({ planes, onFitted }: { planes: PlaneAnswer[]; onFitted: (weights: Table) => void }) {
  const { path } = useJob();
  const [weights, setWeights] = useState<Table>({});
  const typed = Object.entries(weights).flatMap(([plane, pieces]) =>
    itemsOf(pieces).map((piece) => `${plane}: ${textOf(piece)}`),
  );
  const tried = useLoad(
    async () => (typed.length > 0 ? await post<{ answer: Answer }>(`${path}/what-if`, typed) : undefined),
    typed,
  );
  const keys = planes.map((plane) => ({
    key: plane.name,
    label: `Plane ${plane.name}`,
    kind: "list" as const,
    example: `${plane.mass} @ ${Math.round(plane.angle_deg)}`,
  }));
  return (
    <Card title="What if">
      <p class="muted">
        Try the weights that you have to hand, in place of the answer. Press Enter to see what they would do.
      </p>
      <Form.Provider
        value={{ document: weights, set: (place, value) => setWeights((old) => withValue(old, place, value)) }}
      >
        <Fields at={[]} keys={keys} />
      </Form.Provider>
      {tried.busy ? (
        typed.length > 0 && <progress />
      ) : tried.refusal ? (
        <Notice tone="bad">{sentence(tried.refusal.message)}</Notice>
      ) : (
        tried.value && (
          <>
            <Prediction answer={tried.value.answer} />
            <div>
              <Action icon="play" onClick={() => onFitted(weights)}>
                Fitted these instead
              </Action>
            </div>
          </>
        )
      )}
    </Card>
  );
}

function Weights({ balanced }: { balanced: Balanced }) {
  const { id, document, setNextRun } = useJob();
  const { planes, answer, change, warnings } = balanced;
  const takeCheckRun = (weights: Table) => {
    setNextRun(({ condition, sweep }) => ({ condition, sweep, name: "check", weights }));
    goTo("jobs", id, "runs");
  };
  const advised = Object.fromEntries(
    planes
      .filter((plane) => plane.pieces.length > 0)
      .map((plane) => [plane.name, plane.pieces.map((piece) => piece.typed)]),
  );
  const inWords = (weight: NonNullable<Answer["static"]>) =>
    `${figures(weight.mass_g)} g at ${Math.round(weight.angle_deg)}°`;
  return (
    <>
      <Warnings warnings={warnings} here="weights" />
      {answer.verdict?.last_run === "pass" && (
        <Notice tone="good">
          The last run passes, so the rotor can stay as it is. These weights would go further.
        </Notice>
      )}
      {change && (
        <p class="muted">Each plane shows its total beyond as found. What to take off first is listed below them.</p>
      )}
      <div class="planes">
        {planes.map((plane) => (
          <PlaneCard key={plane.name} plane={plane} view={viewOf(document)} />
        ))}
      </div>
      {valueAt(document, ["solve", "static_couple"]) === true && answer.static && answer.couple && (
        <p>
          Static part: {inWords(answer.static)}. Couple, in plane {planes[0]?.name}: {inWords(answer.couple)}.
        </p>
      )}
      <div class="card row">
        <p class="grow lines">{change || "Stop the machine and lock it out before you fit anything."}</p>
        <Action class="primary" icon="play" onClick={() => takeCheckRun(advised)}>
          Fitted: take the check run
        </Action>
      </div>
      <div class="columns">
        <Card title="With these weights">
          <Prediction answer={answer} />
        </Card>
        <WhatIf planes={planes} onFitted={takeCheckRun} />
      </div>
    </>
  );
}

export function WeightsStep() {
  const { document } = useJob();
  const reply = useReply<Balanced>("answer");
  return (
    <>
      {document.run ? (
        <Fresh reply={reply} here="weights">
          {(balanced) => <Weights balanced={balanced} />}
        </Fresh>
      ) : (
        <Notice tone="info">The weights appear here once the runs are taken.</Notice>
      )}
      <Card title="Solver">
        <Fields at={["solve"]} keys={solveKeys} />
      </Card>
      {reply.value && !reply.busy && (
        <Card title="How it was worked out">
          <Figure panels={reply.value.figure} />
          <details>
            <summary>The whole answer in words</summary>
            <pre class="scrolls">{reply.value.text}</pre>
          </details>
        </Card>
      )}
    </>
  );
}
