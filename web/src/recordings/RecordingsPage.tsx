import { useState } from "preact/hooks";
import { get, post, upload, useLoad } from "../api";
import { goTo, linkTo } from "../shell/route";
import { Action, Card, FilePicker } from "../ui/controls";
import { Notice, sentence } from "../ui/Notice";
import { OptionField } from "./OptionField";
import "./recordings.css";
import { ViewCard } from "./ViewCard";
import { argumentsOf, headingOf, keyOf, nameOf, views, type Offered, type Option, type Typed } from "./views";

function OpenRecording({ file, view, files, offered }: { file: string; view: string; files: string[]; offered: Offered }) {
  const [typed, setTyped] = useState<Typed>({});
  const options = offered[view]?.options ?? [];
  const main = views[view]?.main ?? [];
  const fields = (listed: Option[]) => (
    <div class="fields">
      {listed.map((option) => {
        const key = keyOf(offered, view, option.name);
        return (
          <OptionField key={key} option={option} value={typed[key] ?? ""} files={files} onChange={(value) => setTyped({ ...typed, [key]: value })} />
        );
      })}
    </div>
  );
  const isMain = ({ name }: Option) => name === "--channel" || main.includes(name);
  const more = options.filter((option) => !isMain(option));
  const given = argumentsOf(offered, view, typed);
  const inUse = more.filter(({ name }) => name in given).length;
  return (
    <>
      <nav class="view-tabs" aria-label="Views">
        {Object.entries(views).map(([name, { title }]) => (
          <a key={name} href={linkTo("recordings", encodeURIComponent(file), name)} aria-current={name === view ? "page" : undefined}>
            {title}
          </a>
        ))}
      </nav>
      <div class="viewer">
        <ViewCard view={view} title={headingOf(offered[view]?.summary ?? view)} file={file} given={given} />
        <Card title="Settings">
          {fields(options.filter(isMain))}
          {more.length > 0 && (
            <details>
              <summary>More{inUse > 0 && `, ${inUse} in use`}</summary>
              {fields(more)}
            </details>
          )}
        </Card>
      </div>
    </>
  );
}

export function RecordingsPage({ parts: [named = "", view = "waveform"] }: { parts: string[] }) {
  const file = decodeURIComponent(named);
  const offered = useLoad(() => get<Offered>("/api/views"), []);
  const files = useLoad(() => get<string[]>("/api/recordings"), [file]).value ?? [];
  const [sent, setSent] = useState<number>();
  const show = (path: string) => goTo("recordings", encodeURIComponent(path), view);
  const open = async ([chosen]: [File, ...File[]]) => {
    const path = `/api/recordings?name=${encodeURIComponent(chosen.name)}`;
    show(await upload<string>(path, chosen, setSent).finally(() => setSent(undefined)));
  };
  const remove = async () => {
    if (!confirm(`Remove the workspace's copy of ${nameOf(file)}?`)) return;
    await post("/api/recordings/remove", file);
    goTo("recordings");
  };
  return (
    <div class="stack recordings">
      <div class="row">
        <h1 class="grow">Recordings</h1>
        {files.length > 0 && (
          <select aria-label="Recording" value={file} onChange={(event) => show(event.currentTarget.value)}>
            <option value="" disabled>
              Choose one from the workspace
            </option>
            {files.map((path) => (
              <option key={path} value={path}>
                {nameOf(path)}
              </option>
            ))}
          </select>
        )}
        {file.startsWith("opened/") && <Action class="quiet icon-only" icon="bin" label="Remove this copy" onClick={remove} />}
        <FilePicker class={file ? "" : "primary"} onPick={open}>
          Open a file
        </FilePicker>
      </div>
      {sent !== undefined && <progress aria-label="Copying" value={sent} />}
      {offered.refusal && <Notice tone="bad">{sentence(offered.refusal.message)}</Notice>}
      {!file && (
        <Notice tone="info">
          Open a recording from any instrument to see its waveforms, spectra and orbits, and whether its vibration is unbalance. A copy is kept in
          the workspace.
        </Notice>
      )}
      {file && offered.value && <OpenRecording key={file} file={file} view={view} files={files} offered={offered.value} />}
    </div>
  );
}
