import { download, post } from "../../api";
import { textOf } from "../../form/document";
import { Fields, MoreFields } from "../../form/fields";
import { Action, Card, Readout } from "../../ui/controls";
import { Notice } from "../../ui/Notice";
import { showDone } from "../../ui/toast";
import { standingTones } from "../../workspace/contents";
import { Bars, figures, percent } from "../Bars";
import { useJob, useReply } from "../context";
import { verdictKeys } from "../keys";
import { Fresh, Warnings } from "../notices";
import type { Answer, Balanced, Level } from "../replies";

function BeforeAfter({ balanced: { before_after: change, answer } }: { balanced: Balanced }) {
  const check = answer.check_run;
  return (
    <Card title="Before and after">
      {change ? (
        <>
          <div class={change.fall > 0 ? "good" : "bad"}>
            <Readout
              label={`Measured: the highest vibration ${change.fall < 0 ? "rose" : "fell"} by`}
              value={percent(change.fall)}
              unit="%"
            />
          </div>
          <Bars rows={change.rows} after={`Run “${change.run}”`} />
        </>
      ) : (
        <p class="muted">Fit the weights and take a check run to see what they did.</p>
      )}
      {check && (
        <Notice tone={check.agrees ? "good" : "warn"}>
          Run “{check.run}” {check.agrees ? "agrees with" : "differs from"} what the runs before it predicted.
        </Notice>
      )}
    </Card>
  );
}

function LevelCell({ level }: { level: Level }) {
  if (level.value === null) return <td class="muted">not known</td>;
  return (
    <td>
      {figures(level.value)} <span class="muted small">± {figures(level.radius95 ?? 0, 2)}</span>{" "}
      <span class={`badge ${standingTones[level.result]}`}>
        {level.result}
        {level.zone && `, zone ${level.zone}`}
      </span>
    </td>
  );
}

const standingWords = { pass: "Pass", undecided: "Undecided", fail: "Fail" };

const isOpen = ({ last_run: level }: { last_run: Level }) => level.result === "undecided" && level.value !== null;

function Verdict({ verdict }: Pick<Answer, "verdict">) {
  if (!verdict) {
    return (
      <Card title="Verdict">
        <p class="muted">Give a limit or a grade below to have the machine judged.</p>
      </Card>
    );
  }
  return (
    <Card title="Verdict">
      <div class="readouts">
        <div class={standingTones[verdict.last_run]}>
          <Readout label="As last run" value={standingWords[verdict.last_run]} />
        </div>
        {verdict.last_run !== "pass" && (
          <div class={standingTones[verdict.predicted]}>
            <Readout label="Predicted, with the weights" value={standingWords[verdict.predicted]} />
          </div>
        )}
      </div>
      {verdict.last_run === "undecided" && verdict.criteria.some(isOpen) && (
        <p class="muted">The uncertainty reaches across the limit. Another run narrows it.</p>
      )}
      {[...new Set(verdict.criteria.map((each) => each.rule))].map((rule) => (
        <div key={rule} class="scrolls">
          <h3>{rule}</h3>
          <table>
            <thead>
              <tr>
                <th />
                <th>Limit</th>
                <th>Last run</th>
                {verdict.last_run !== "pass" && <th>Predicted</th>}
              </tr>
            </thead>
            <tbody>
              {verdict.criteria
                .filter((each) => each.rule === rule)
                .map((each, i) => (
                  <tr key={i}>
                    <th>{each.subject}</th>
                    <td>
                      {figures(each.limit)} <span class="muted small">{each.unit}</span>
                    </td>
                    <LevelCell level={each.last_run} />
                    {verdict.last_run !== "pass" && <LevelCell level={each.predicted} />}
                  </tr>
                ))}
            </tbody>
          </table>
        </div>
      ))}
    </Card>
  );
}

export function ResultStep() {
  const { id, path, document, saved } = useJob();
  const reply = useReply<Balanced>("answer");
  const fetchFile = async (name: string, as: string) => {
    await saved();
    await download(`${path}/${name}`, as);
  };
  const keepCoefficients = async () => {
    await saved();
    await post(`${path}/coefficients`);
    showDone("Saved. A later job can trim with them, from its Method step.");
  };
  return (
    <>
      {document.run ? (
        <Fresh reply={reply} here="result">
          {(balanced) => (
            <>
              <Warnings warnings={balanced.warnings} here="result" />
              <div class="columns">
                <BeforeAfter balanced={balanced} />
                <Verdict verdict={balanced.answer.verdict} />
              </div>
            </>
          )}
        </Fresh>
      ) : (
        <Notice tone="info">The result appears here once the runs are taken.</Notice>
      )}
      <Card title="Judge it by">
        <div>
          <Fields at={[]} keys={verdictKeys.always} />
          <MoreFields title="Other rules" at={[]} keys={verdictKeys.more} />
        </div>
      </Card>
      <Card title="Keep">
        <div class="row">
          <Action
            class="primary"
            icon="download"
            disabled={!reply.value}
            onClick={() => fetchFile("report.pdf", `${textOf(document.title) || "report"}.pdf`)}
          >
            PDF report
          </Action>
          <Action icon="download" onClick={() => fetchFile("export.zip", `job-${id}.zip`)}>
            Export the job
          </Action>
          <Action disabled={!reply.value} onClick={keepCoefficients}>
            Save coefficients for a later trim
          </Action>
        </div>
      </Card>
    </>
  );
}
