import { useContext, useState } from "preact/hooks";
import { saveFile } from "../api";
import { itemsOf, textOf, valueAt, type Table } from "../form/document";
import { Fields, Form, MoreFields } from "../form/fields";
import { Action, Card, FilePicker, Readout } from "../ui/controls";
import { designKeys, laws, learnKeys, moreDesignKeys, moreLearnKeys } from "./keys";
import { Findings, keep, Notices, useStudy, type Motion, type Study } from "./studies";

export function DesignCard({ onUse }: { onUse: (document: Table) => void }) {
  const { run, value, refusal } = useStudy<Study<Motion> & { document: Table }>("design");
  return (
    <Card title="Design">
      <Fields at={["design"]} keys={designKeys} />
      <MoreFields title="Pivots and margins" at={["design"]} keys={moreDesignKeys} />
      <div class="row">
        <Action class={value ? "" : "primary"} icon="play" onClick={() => run()}>
          Search
        </Action>
        {value && (
          <Action class="primary" icon="check" onClick={() => onUse(value.document)}>
            Use these sizes
          </Action>
        )}
      </div>
      <Notices refusal={refusal} warnings={value?.warnings} />
      {value && (
        <>
          <div class="readouts">
            {(["l3", "l4", "l5"] as const).map((name) => (
              <Readout key={name} label={`Best ${name}`} value={value.answer.lengths_mm[name].toFixed(1)} unit="mm" />
            ))}
          </div>
          <Findings study={value} />
        </>
      )}
    </Card>
  );
}

function LawChoice() {
  const { document, set } = useContext(Form);
  const chosen = itemsOf(valueAt(document, ["learn", "law"]) ?? laws[0][0]).map(textOf);
  const toggle = (law: string) =>
    set(["learn", "law"], chosen.includes(law) ? chosen.filter((each) => each !== law) : [...chosen, law]);
  return (
    <div class="row laws">
      {laws.map(([law, words]) => (
        <label key={law} class="tick">
          <input
            type="checkbox"
            checked={chosen.includes(law)}
            disabled={chosen.length === 1 && chosen[0] === law}
            onChange={() => toggle(law)}
          />
          {words}
        </label>
      ))}
    </div>
  );
}

export function LearningCard() {
  const { run, value, refusal } = useStudy<Study>("learn");
  return (
    <Card title="Simulated learning">
      <LawChoice />
      <Fields at={["learn"]} keys={learnKeys} />
      <MoreFields title="Filter, model and disturbance" at={["learn"]} keys={moreLearnKeys} />
      <div class="row">
        <Action class="primary" icon="play" onClick={() => run()}>
          Simulate
        </Action>
      </div>
      <Notices refusal={refusal} warnings={value?.warnings} />
      {value && <Findings study={value} />}
    </Card>
  );
}

export function LogCard() {
  const { run, value, refusal } = useStudy<Study & { table: string }>("feed-table");
  const [logs, setLogs] = useState<string[]>([]);
  const learnFrom = async (names: string[]) => {
    setLogs(names);
    if (names.length > 0) await run({ logs: names });
  };
  return (
    <Card title="Learn from your machine">
      <p class="muted">
        Log more than one turn, with the columns time_s, crank_deg, servo_deg and servo_torque_Nm. Add each trial in the
        order in which it was run.
      </p>
      {logs.map((name, i) => (
        <div key={name} class="row">
          <span class="badge">Log {i + 1}</span>
          <span>{name}</span>
          <Action
            class="quiet icon-only"
            icon="bin"
            label={`Leave out log ${i + 1}`}
            onClick={() => learnFrom(logs.filter((each) => each !== name))}
          />
        </div>
      ))}
      <div class="row">
        <FilePicker onPick={async ([file]) => learnFrom([...logs, await keep(file)])}>Add a logged trial</FilePicker>
        {logs.length > 0 && !value && !refusal && <Action onClick={() => learnFrom(logs)}>Learn again</Action>}
        {logs.length > 0 && value && (
          <Action class="primary" icon="download" onClick={() => saveFile(new Blob([value.table]), "feed-forward.csv")}>
            Next table
          </Action>
        )}
      </div>
      {logs.length > 0 && <Notices refusal={refusal} warnings={value?.warnings} />}
      {logs.length > 0 && value && <Findings study={value} />}
    </Card>
  );
}
