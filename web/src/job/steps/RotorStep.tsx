import { get } from "../../api";
import { isTable, type Table } from "../../form/document";
import { Fields } from "../../form/fields";
import { TableList } from "../../form/TableList";
import { TextEditor } from "../../form/TextEditor";
import { Action, Card, FilePicker, Readout } from "../../ui/controls";
import { Figure, type Panels } from "../../ui/Figure";
import { figures } from "../Bars";
import { uploadTo, useJob, useReply } from "../context";
import { materialKey, rotorParts } from "../keys";

const blankRotor: Table = { format: 1, material: "steel", shaft: [{}], bearing: [{}, {}] };

function Drawing() {
  const { value, refusal, busy } = useReply<{ mass_kg: number; length_mm: number; figure: Panels }>("rotor");
  return (
    <div class="card stack drawing" aria-busy={busy}>
      {refusal && <p class="muted">No drawing yet: {refusal.message}.</p>}
      {value && (
        <>
          <div class="readouts">
            <Readout label="Mass" value={figures(value.mass_kg)} unit="kg" />
            <Readout label="Length" value={value.length_mm.toFixed(0)} unit="mm" />
          </div>
          <Figure panels={value.figure} />
          <p class="muted small">The weights scale with the rotor's mass, so compare it with the real one.</p>
        </>
      )}
    </div>
  );
}

export function RotorStep() {
  const { path, document, set } = useJob();
  const { rotor } = document;
  const importRotor = async ([file]: [File, ...File[]]) => {
    const name = await uploadTo(path, file);
    set(["rotor"], await get<Table>(`${path}/rotor-file?name=${encodeURIComponent(name)}`));
  };
  const picker = <FilePicker onPick={importRotor}>Import a rotor file</FilePicker>;
  if (!isTable(rotor)) {
    return (
      <Card title="Describe the rotor">
        <p>Give the sizes of its shaft and discs and where its bearings are, or import a Heavyspot or ROSS file.</p>
        <div class="row">
          <Action icon="edit" onClick={() => set(["rotor"], blankRotor)}>
            Type its sizes
          </Action>
          {picker}
        </div>
      </Card>
    );
  }
  return (
    <div class="rotor">
      <Drawing />
      <div class="stack">
        {rotorParts.map((part) => (
          <TableList key={part.one} {...part} />
        ))}
        <Card title="Whole rotor" actions={picker}>
          <Fields at={["rotor"]} keys={[materialKey]} />
          <TextEditor label="Rotor file" document={rotor} onApply={(typed) => set(["rotor"], typed)} />
          <div>
            <Action class="quiet" icon="bin" onClick={() => set(["rotor"], undefined)}>
              Remove the rotor
            </Action>
          </div>
        </Card>
      </div>
    </div>
  );
}
