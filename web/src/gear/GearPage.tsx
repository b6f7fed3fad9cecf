import { useState } from "preact/hooks";
import { get, post, upload, useLoad, type Place, type Warning } from "../api";
import { withValue, type Table, type Value } from "../form/document";
import { Fields, Form, MoreFields, type Key } from "../form/fields";
import { Action, Card, FilePicker, Readout } from "../ui/controls";
import { Figure, type Panels } from "../ui/Figure";
import { Notice, sentence } from "../ui/Notice";
import { showDone } from "../ui/toast";
import "./gear.css";

interface Rating {
  speed_m_s: number;
  methods: { title: string; kv: number | null; refusal: Warning | null }[];
  mesh: { resonance_ratio: number; range: string; resonance_rpm: [number, number] } | null;
  figure: Panels;
  warnings: Warning[];
}

type GearKey = Omit<Key, "label"> & { key: string; group: string };

const example = {
  speed: "2950 rpm",
  power: "180 kW",
  accuracy: "8",
  grade: "7",
  material: "case-hardened",
  pinion_teeth: "23",
  wheel_teeth: "71",
  module: "4 mm",
  face_width: "50 mm",
  helix_angle: "12",
};

const inWords = (text: string) => text.replaceAll("_", " ");

function Factors({ rating }: { rating: Rating }) {
  const { mesh } = rating;
  return (
    <>
      <div class="factors">
        {rating.methods.map(({ title, kv, refusal }) => (
          <div key={title} role="group" aria-label={title}>
            <Readout label={title} value={kv?.toFixed(3) ?? "—"} />
            {refusal && <p class="muted small">{sentence(inWords(refusal.message))}</p>}
          </div>
        ))}
      </div>
      <p class="muted">
        The pitch line runs at {rating.speed_m_s.toFixed(2)} m/s.
        {mesh &&
          ` That is ${mesh.resonance_ratio.toFixed(2)} times the speed of the teeth's resonance: ${mesh.range}.` +
            ` Keep the pinion out of ${mesh.resonance_rpm.map(Math.round).join(" to ")} rpm.`}
      </p>
      {rating.warnings.map(({ message }) => (
        <Notice key={message} tone="warn">
          {sentence(message)}
        </Notice>
      ))}
      <Figure panels={rating.figure} />
    </>
  );
}

function ManyGears() {
  const [rated, setRated] = useState<{ text: string; csv: string }>();
  const rate = async ([file]: [File, ...File[]]) => {
    setRated(undefined);
    setRated(await upload(`/api/gear/table?name=${encodeURIComponent(file.name)}`, file));
  };
  return (
    <Card title="Many gears" actions={<FilePicker onPick={rate}>Rate a table</FilePicker>}>
      <p class="muted">A CSV or xlsx file with a pair in each row, headed as the fields are: speed [rpm], accuracy.</p>
      {rated && (
        <>
          <pre class="gear-list">{rated.text}</pre>
          <div class="row">
            <a class="button" download="kv.csv" href={`data:text/csv;charset=utf-8,${encodeURIComponent(rated.csv)}`}>
              Save as CSV
            </a>
          </div>
        </>
      )}
    </Card>
  );
}

function Networks() {
  const [compared, setCompared] = useState<{ text: string; figure: Panels }>();
  const train = async () => setCompared(await get("/api/gear/networks"));
  return (
    <Card title="Networks" actions={<Action onClick={train}>Train and compare</Action>}>
      <p class="muted">How well radial and back-propagation networks learn the AGMA chart. Rate gears by the formulas.</p>
      {compared && (
        <div class="stack networks">
          <pre class="scrolls">{compared.text}</pre>
          <Figure panels={compared.figure} />
        </div>
      )}
    </Card>
  );
}

export function GearPage() {
  const [document, setDocument] = useState(() => JSON.parse(localStorage.getItem("gear") ?? "{}") as Table);
  const replace = (next: Table) => {
    localStorage.setItem("gear", JSON.stringify(next));
    setDocument(next);
  };
  const startFrom = (next: Table) => {
    replace(next);
    if (Object.keys(document).length > 0) showDone("The fields were replaced.", () => replace(document));
  };
  const set = (place: Place, value: Value | undefined) => replace(withValue(document, place, value));
  const keys = useLoad(() => get<GearKey[]>("/api/gear/keys"), []).value ?? [];
  const keysIn = (group: string) =>
    keys.filter((key) => key.group === group).map((key) => ({ ...key, label: sentence(inWords(key.key)).slice(0, -1) }));
  const { value: rating, refusal, busy } = useLoad(() => post<Rating>("/api/gear/kv", document), [document]);
  const buttons = (
    <>
      <button onClick={() => startFrom(example)}>Example</button>
      <button onClick={() => startFrom({})}>Clear</button>
    </>
  );
  return (
    <div class="stack">
      <h1>Gear dynamic factor</h1>
      <div class="gear">
        <Card title="The pair" actions={buttons}>
          <Form.Provider value={{ document, set, problem: refusal }}>
            {["Duty", "Accuracy", "Sizes"].map((group) => (
              <div key={group} class="stack tight">
                <h3>{group}</h3>
                <Fields at={[]} keys={keysIn(group)} />
              </div>
            ))}
            <MoreFields title="More" at={[]} keys={keysIn("More")} />
          </Form.Provider>
        </Card>
        <div class="stack">
          <Card title="Kv">
            <div class="stack" aria-busy={busy}>
              {rating && <Factors rating={rating} />}
              {refusal && (
                <Notice tone={refusal.code === "missing-key" ? "info" : "bad"}>
                  {sentence(inWords([...refusal.at, refusal.message].join(": ")))}
                </Notice>
              )}
            </div>
          </Card>
          <ManyGears />
        </div>
      </div>
      <Networks />
    </div>
  );
}
