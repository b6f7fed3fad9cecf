import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { download, get, upload, useLoad } from "../api";
import { Action, Card, Field, FilePicker } from "../ui/controls";
import { Notice, sentence } from "../ui/Notice";
import { connect } from "./feed";

interface Listed {
  source: string;
  name: string;
}

interface Sources {
  audio: (Listed & { inputs: number; usual_rate_hz: number })[];
  serial: Listed[];
  rigs: Listed[];
  recordings: Listed[];
}

function Typed({ label, value, example, onInput }: { label: string; value: string; example?: string; onInput: (text: string) => void }) {
  return (
    <Field label={label}>
      <input value={value} placeholder={example} autocapitalize="off" spellcheck={false} onInput={(event) => onInput(event.currentTarget.value)} />
    </Field>
  );
}

function Choice({ name, note, verb = "Connect", onOpen, children }: { name: string; note?: string; verb?: string; onOpen: () => Promise<unknown>; children?: ComponentChildren }) {
  return (
    <div class="row">
      <span class="grow">
        {name} <span class="muted small">{note}</span>
      </span>
      {children}
      <Action label={`${verb} ${name}`} onClick={onOpen}>
        {verb}
      </Action>
    </div>
  );
}

export function SourcePicker({ onConnected }: { onConnected?: () => void }) {
  const [looks, setLooks] = useState(0);
  const { value: sources, refusal } = useLoad(() => get<Sources>("/api/live/sources"), [looks]);
  const [typed, setTyped] = useState({ rate: "", inputs: "", address: "", baud: "921600" });
  const field = (key: keyof typeof typed) => ({ value: typed[key], onInput: (text: string) => setTyped({ ...typed, [key]: text }) });
  const open = (source: string, keys?: Record<string, string>) => connect(source, keys).then(onConnected);
  const audioKeys = { ...(typed.rate && { rate: typed.rate }), ...(typed.inputs && { inputs: typed.inputs }) };
  const replay = async ([file]: [File, ...File[]]) => {
    const { source } = await upload<{ source: string }>(`/api/live/recordings?name=${encodeURIComponent(file.name)}`, file);
    await open(source);
  };
  if (refusal) return <Notice tone="bad">{sentence(refusal.message)}</Notice>;
  if (!sources) return null;
  const lookAgain = <Action class="quiet" onClick={() => setLooks(looks + 1)}>Look again</Action>;
  return (
    <div class="live-sources">
      <Card title="Audio or IEPE interface" actions={lookAgain}>
        {sources.audio.length === 0 && <p class="muted">None was found. Plug one in, and close other programs that use it.</p>}
        {sources.audio.map((device) => (
          <Choice key={device.source} name={device.name} note={`${device.inputs} inputs, ${device.usual_rate_hz} Hz`} onOpen={() => open(device.source, audioKeys)} />
        ))}
        {sources.audio.length > 0 && (
          <div class="fields">
            <Typed label="Sample rate" example="as before, or 48 kHz" {...field("rate")} />
            <Typed label="Inputs to open" example="as before, or 8" {...field("inputs")} />
          </div>
        )}
      </Card>
      <Card title="Sample stream" actions={lookAgain}>
        <p class="muted">From a data acquisition card's script or a microcontroller, by network or USB.</p>
        <div class="row ends">
          <div class="grow">
            <Typed label="Host and port" example="e.g. localhost:7700" {...field("address")} />
          </div>
          <Action label="Connect by network" disabled={!typed.address} onClick={() => open(`tcp:${typed.address.trim()}`)}>
            Connect
          </Action>
        </div>
        {sources.serial.map((port) => (
          <Choice key={port.source} name={port.name} onOpen={() => open(`${port.source}:${typed.baud.trim()}`)} />
        ))}
        {sources.serial.length > 0 && <Typed label="Baud rate" {...field("baud")} />}
      </Card>
      <Card title="Virtual rig">
        <p class="muted">A simulated machine with a hidden unbalance. You fit its weights and set its speed.</p>
        {sources.rigs.map((rig) => (
          <Choice key={rig.source} name={`${rig.name} rig`} verb="Start" onOpen={() => open(rig.source)} />
        ))}
      </Card>
      <Card title="Replay" actions={<FilePicker onPick={replay}>Open a file</FilePicker>}>
        {sources.recordings.length === 0 && <p class="muted">Watch a recording as if it were live. What you record on the monitor is listed here.</p>}
        {sources.recordings.map(({ source, name }) => (
          <Choice key={source} name={name} verb="Play" onOpen={() => open(source)}>
            <Action class="quiet icon-only" icon="download" label={`Download ${name}`} onClick={() => download(`/api/live/recordings?name=${encodeURIComponent(name)}`, name)} />
          </Choice>
        ))}
      </Card>
    </div>
  );
}
