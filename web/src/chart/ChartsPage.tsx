import { useState } from "preact/hooks";
import { get, post, put, upload, useLoad } from "../api";
import { withValue, type Table } from "../form/document";
import type { Stored } from "../job/useStoredJob";
import { goTo, linkTo } from "../shell/route";
import { Action, Card, FilePicker } from "../ui/controls";
import { showDone } from "../ui/toast";
import { ChartPage } from "./ChartPage";
import { asPng } from "./picture";
import "./chart.css";

interface Entry {
  id: number;
  title: string;
  is_deleted: boolean;
}

async function change(id: number, edit: (document: Table) => Table) {
  const { revision, document } = await get<Stored>(`/api/charts/${id}`);
  await put(`/api/charts/${id}`, { revision, document: edit(document) });
}

/** It stays among the deleted until its file has arrived. */
async function start(title: string, key: "points" | "picture", name: string, file: Blob) {
  const { id } = await post<{ id: number }>("/api/charts", { title, deleted: true });
  const kept = await upload<{ name: string }>(`/api/charts/${id}/files?name=${encodeURIComponent(name)}`, file);
  await change(id, () => ({ title, [key]: kept.name }));
  goTo("charts", id);
}

const titleOf = (file: File) => file.name.replace(/\.\w+$/, "");

function ChartList() {
  const [changes, setChanges] = useState(0);
  const entries = useLoad(() => get<Entry[]>("/api/charts"), [changes]).value ?? [];
  const setDeleted = async ({ id, title }: Entry, isDeleted: boolean) => {
    await change(id, (document) => withValue(document, ["deleted"], isDeleted || undefined));
    setChanges((count) => count + 1);
    if (isDeleted) showDone(`Deleted “${title}”.`, () => setDeleted({ id, title, is_deleted: true }, false));
  };
  const line = (entry: Entry) => (
    <div key={entry.id} class="row chart-line">
      <a class="grow" href={linkTo("charts", entry.id)}>
        {entry.title || `Chart ${entry.id}`}
      </a>
      {entry.is_deleted ? (
        <Action onClick={() => setDeleted(entry, false)}>Restore</Action>
      ) : (
        <Action class="quiet icon-only" icon="bin" label="Delete" onClick={() => setDeleted(entry, true)} />
      )}
    </div>
  );
  const deleted = entries.filter((entry) => entry.is_deleted);
  return (
    <div class="stack chart-list">
      <h1>Design charts</h1>
      <div class="columns">
        <Card title="From a picture">
          <p class="muted">A scan or a screenshot. Mark its axes, then click along each curve.</p>
          <FilePicker
            class="primary"
            onPick={async ([file]) => start(titleOf(file), "picture", "picture.png", await asPng(file))}
          >
            Trace a picture
          </FilePicker>
        </Card>
        <Card title="From points">
          <p class="muted">CSV or xlsx: a row for each point, a column for each curve, or WebPlotDigitizer's export.</p>
          <FilePicker onPick={([file]) => start(titleOf(file), "points", file.name, file)}>Fit a table</FilePicker>
        </Card>
      </div>
      {entries.length > 0 && (
        <Card title="Saved charts">
          <div>{entries.filter((entry) => !entry.is_deleted).map(line)}</div>
          {deleted.length > 0 && (
            <details>
              <summary>Deleted</summary>
              {deleted.map(line)}
            </details>
          )}
        </Card>
      )}
    </div>
  );
}

export const ChartsPage = ({ parts: [id] }: { parts: string[] }) =>
  id ? <ChartPage key={id} id={Number(id)} /> : <ChartList />;
