import { useContext, useEffect, useState } from "preact/hooks";
import example from "../../../examples/linkage/paper.toml";
import { post, saveFile, useLoad } from "../api";
import { textOf, valueAt, withValue, type Table } from "../form/document";
import { Fields, Form, MoreFields } from "../form/fields";
import { TextEditor } from "../form/TextEditor";
import { Action, Card, FilePicker, Readout, Segmented } from "../ui/controls";
import { showDone, showError } from "../ui/toast";
import { circleKeys, layoutKeys, loadKeys, motorKeys, pointKeys, sizeKeys } from "./keys";
import "./linkage.css";
import { ask, Findings, keep, Notices, type Motion, type Study } from "./studies";
import { DesignCard, LearningCard, LogCard } from "./StudyCards";

type Analysis = Study<Motion> & { animation: string; cam: string; table: string };
type Replace = (document: Table, done: string) => void;

const tabs = [
  ["analysis", "Analysis"],
  ["design", "Design"],
  ["learning", "Learning"],
  ["machine", "Your machine"],
] as const;

const readToml = (text: string) => post<Table>("/api/toml/read", text);
const save = (text: string, name: string) => saveFile(new Blob([text]), name);

/** The links' own masses belong to the paper's lengths, so a linkage to be changed starts without them. */
const startingPoint = async () => withValue(await readToml(example), ["mass"], undefined);

function LinkageCard({ replace }: { replace: Replace }) {
  const { document, set } = useContext(Form);
  const points = textOf(valueAt(document, ["path", "points"]));
  const circle = { x: "350 mm", y: "350 mm", radius: "100 mm" };
  return (
    <Card title="Path and links">
      <div class="row">
        <span class="source">{points ? `Points from ${points}` : "A circle"}</span>
        {points && <Action onClick={() => set(["path"], { circle })}>Use a circle</Action>}
        <FilePicker onPick={async ([file]) => set(["path"], { points: await keep(file) })}>Load points</FilePicker>
      </div>
      <Fields at={[]} keys={[...(points ? pointKeys : circleKeys), ...sizeKeys]} />
      <div>
        <MoreFields title="Pivots and tolerances" at={[]} keys={layoutKeys} />
        <MoreFields title="Masses and loads" at={[]} keys={loadKeys} />
        <MoreFields title="Motors" at={[]} keys={motorKeys} />
        <TextEditor label="Linkage file" document={document} onApply={(edited) => replace(edited, "Text applied.")} />
      </div>
    </Card>
  );
}

function Animation({ analysis: { answer, animation } }: { analysis: Analysis }) {
  return (
    <>
      <div class="figure animation">
        <img alt="The linkage in motion" src={`data:image/svg+xml,${encodeURIComponent(animation)}`} />
      </div>
      <div class="readouts">
        <Readout label="Crank l1" value={answer.lengths_mm.l1.toFixed(2)} unit="mm" />
        <Readout label="Coupler l2" value={answer.lengths_mm.l2.toFixed(2)} unit="mm" />
        <Readout label="Servo, rms" value={answer.servo_acceleration_rad_s2.rms.toPrecision(3)} unit="rad/s²" />
      </div>
    </>
  );
}

function AnalysisCard({ analysis }: { analysis: Analysis }) {
  const downloads = [
    ["Cam table", analysis.cam, "cam.csv"],
    ["Motion and torques", analysis.table, "motion.csv"],
    ["Animation", analysis.animation, "linkage.svg"],
  ] as const;
  const buttons = downloads.map(([words, text, name]) => (
    <Action key={name} icon="download" onClick={() => save(text, name)}>
      {words}
    </Action>
  ));
  return (
    <Card title="Analysis" actions={buttons}>
      <Findings study={analysis} />
    </Card>
  );
}

function Workbench({ document, onChange }: { document: Table; onChange: (document: Table) => void }) {
  const { value, refusal, busy } = useLoad(() => ask<Analysis>("analyse", document), [document]);
  const [tab, setTab] = useState<(typeof tabs)[number][0]>("analysis");
  const replace: Replace = (next, done) => {
    onChange(next);
    showDone(done, () => onChange(document));
  };
  // A linkage file may be picked together with its points.
  const open = async (files: [File, ...File[]]) => {
    const description = files.find((file) => file.name.toLowerCase().endsWith(".toml")) ?? files[0];
    const points = files.find((file) => file !== description);
    const read = await readToml(await description.text());
    replace(points ? withValue(read, ["path", "points"], await keep(points)) : read, `${description.name} opened.`);
  };
  return (
    <Form.Provider value={{ document, problem: refusal, set: (at, to) => onChange(withValue(document, at, to)) }}>
      <div class="stack linkage">
        <div class="row">
          <h1 class="grow">Five-bar linkage</h1>
          <Action class="quiet" onClick={async () => replace(await startingPoint(), "Started again.")}>
            Start again
          </Action>
          <FilePicker pick="files" onPick={open}>
            Open
          </FilePicker>
          <Action icon="download" onClick={async () => save(await post("/api/toml/write", document), "linkage.toml")}>
            Save
          </Action>
        </div>
        <div class="columns">
          <LinkageCard replace={replace} />
          <Card title="Motion" actions={busy && <progress />}>
            {value && <Animation analysis={value} />}
            <Notices refusal={refusal} warnings={value?.warnings} />
          </Card>
        </div>
        <Segmented label="Study" value={tab} choices={tabs} onChange={setTab} />
        {tab === "analysis" && value && <AnalysisCard analysis={value} />}
        <div hidden={tab !== "design"}>
          <DesignCard onUse={(designed) => replace(designed, "The sizes found are in use.")} />
        </div>
        <div hidden={tab !== "learning"}>
          <LearningCard />
        </div>
        <div hidden={tab !== "machine"}>
          <LogCard />
        </div>
      </div>
    </Form.Provider>
  );
}

/** The browser keeps the linkage between visits. */
export function LinkagePage() {
  const [document, setDocument] = useState(() => JSON.parse(localStorage.getItem("linkage") ?? "null") as Table | null);
  useEffect(() => {
    if (!document) startingPoint().then(setDocument, showError);
  }, []);
  const change = (next: Table) => {
    localStorage.setItem("linkage", JSON.stringify(next));
    setDocument(next);
  };
  return document && <Workbench document={document} onChange={change} />;
}
