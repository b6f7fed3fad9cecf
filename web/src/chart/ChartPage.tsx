import { get, useLoad, type Place } from "../api";
import { textOf, withValue, type Value } from "../form/document";
import { Form, MoreFields, TextInput, type Key } from "../form/fields";
import { SaveFailure } from "../job/JobPage";
import { useStoredJob } from "../job/useStoredJob";
import { linkTo } from "../shell/route";
import { Card } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { FitCards } from "./FitCards";
import { Tracer, type Traced } from "./Tracer";

const tableKeys: Key[] = [
  { key: "sheet", label: "Sheet", hint: "Of a workbook; the first unless given" },
  { key: "columns", label: "Columns", kind: "list", example: "speed; grade; kv", hint: "Inputs, then the value" },
  { key: "curve_values", label: "Curves", kind: "list", example: "6; 7; 8", hint: "If the headings do not say" },
];

export function ChartPage({ id }: { id: number }) {
  const { store } = useStoredJob(id, "charts");
  const { document, path } = store;
  const revision = store.stored?.revision;
  const isPicture = document.picture !== undefined;
  const traced = useLoad(async () => (isPicture ? get<Traced>(`${path}/trace`) : undefined), [revision]);
  const set = (place: Place, value: Value | undefined) => store.edit((old) => withValue(old, place, value));
  if (revision === undefined) return <SaveFailure store={store} />;
  return (
    <Form.Provider value={{ document, set }}>
      <div class="stack">
        <div class="row">
          <a class="button quiet icon-only" href={linkTo("charts")} aria-label="All charts">
            <Icon name="back" />
          </a>
          <div class="grow chart-title">
            <TextInput aria-label="Title" value={textOf(document.title)} onCommit={(text) => set(["title"], text)} />
          </div>
          <span class="muted small">{store.isSaved ? "Saved" : store.failure ? "Not saved" : "Saving"}</span>
          <button disabled={!store.canUndo} onClick={store.undo}>
            Undo edit
          </button>
        </div>
        <SaveFailure store={store} />
        {isPicture ? (
          <Tracer source={`${path}/picture?name=${encodeURIComponent(textOf(document.picture))}`} traced={traced} />
        ) : (
          <Card>
            <MoreFields title="Table: sheet, columns and curves" at={[]} keys={tableKeys} />
          </Card>
        )}
        {(!isPicture || traced.value?.curves.some((points) => points.length > 0)) && (
          <FitCards path={path} revision={revision} isSaved={store.isSaved} title={textOf(document.title)} />
        )}
      </div>
    </Form.Provider>
  );
}
