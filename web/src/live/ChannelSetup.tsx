import { useState } from "preact/hooks";
import { tablesOf, textOf, type Table } from "../form/document";
import { Fields, Form, type Key } from "../form/fields";
import { Action, Card, Segmented } from "../ui/controls";
import { Notice, sentence } from "../ui/Notice";
import { useFrames } from "./feed";
import { angle, figure, whole } from "./figures";
import { Traces } from "./ScopeCards";
import type { Channel, Frame } from "./types";
import { useSetup } from "./useSetup";

const amplitudes = ["peak", "peak-to-peak", "rms"];
const name: Key = { key: "name", label: "Name", example: "inboard" };
const delay: Key = { key: "delay", label: "Delay", example: "0.2 ms", hint: "Of its conditioner or filter" };

const sensorKeys: Key[] = [
  name,
  { key: "sensitivity", label: "Sensitivity", example: "100 mV/g" },
  { key: "unit", label: "Unit", choices: ["um", "mil", "mm", "mm/s", "in/s", "g", "m/s2", "N", "V"], otherwise: "as it comes" },
  { key: "gain", label: "Gain", example: "1", hint: "Multiplies; −1 turns it over" },
  { key: "offset", label: "Offset", example: "0", hint: "Added last, in its unit" },
  { key: "angle", label: "Direction", example: "90", hint: "Degrees from x, with rotation" },
  delay,
  { key: "amplitude", label: "Amplitude", choices: amplitudes, otherwise: "as all channels" },
  { key: "alarm", label: "Alarm level", example: "7.1", hint: "Overall, in its unit" },
];

const keyphaseKeys: Key[] = [name, { key: "edge", label: "Edge", choices: ["rising", "falling"], otherwise: "rising (default)" }, { key: "pulses_per_turn", label: "Pulses a turn", example: "1" }, delay];

const sharedKeys: Key[] = [
  { key: "overspeed", label: "Overspeed alarm", example: "3600 rpm" },
  { key: ["conventions", "phase"], label: "Phase", choices: ["lag", "lead"], otherwise: "lag (default)" },
  { key: ["conventions", "amplitude"], label: "Amplitudes", choices: amplitudes, otherwise: "peak (default)" },
];

const roles = [["sensor", "Vibration"], ["keyphase", "Key-phase"], ["off", "Not used"]] as const;
type Role = (typeof roles)[number][0];

const roleOf = (table?: Table): Role => (!table ? "off" : table.keyphase ? "keyphase" : "sensor");

/** The channels in order of input, with one input in a new role. It keeps the keys that both roles have. */
function withRole(tables: Table[], input: number, role: Role) {
  const { name, delay } = tables.find((table) => table.input === input) ?? {};
  const others = tables.filter((table) => table.input !== input);
  const changed = role === "off" ? [] : [{ input, name, delay, keyphase: role === "keyphase" || undefined }];
  return [...others, ...changed].sort((a, b) => Number(a.input) - Number(b.input));
}

function readingOf(channel?: Channel) {
  if (!channel) return "not used";
  return channel.is_keyphase ? `${whole(channel.rpm)} rpm` : `${figure(channel.overall)} ${channel.amplitude_unit}`;
}

function Preview({ status, index }: { status: Frame; index: number }) {
  const frame = useFrames({ channel: index }) ?? status;
  const channel = frame.channels[index];
  if (!channel) return null;
  const facts = [`mean ${figure(channel.mean)} ${channel.unit}`, `overall ${figure(channel.overall)} ${channel.amplitude_unit}`];
  if (!channel.is_keyphase) facts.push(`1X ${figure(channel.amplitude)} at ${angle(channel.phase_deg)}`);
  return (
    <>
      <Traces scope={frame.scope} channel={channel} keyphase={frame.channels.find((each) => each.is_keyphase)} />
      <p aria-label="Preview">{facts.join(" · ")}</p>
    </>
  );
}

export function ChannelSetup({ status }: { status: Frame }) {
  const { stored, problem, set } = useSetup(status.revision);
  const [input, setInput] = useState(1);
  if (!stored) return null;
  const tables = tablesOf(stored.setup.channel);
  const indexOf = (number: number) => tables.findIndex((table) => table.input === number);
  const index = indexOf(input);
  const role = roleOf(tables[index]);
  const copyToRest = () => {
    const { sensitivity, unit, gain, amplitude, alarm, delay } = tables[index] ?? {};
    set(["channel"], tables.map((table, i) => (i > index && !table.keyphase ? { ...table, sensitivity, unit, gain, amplitude, alarm, delay } : table)));
  };
  const setRole = (wanted: Role) => {
    if (wanted !== role && (wanted !== "off" || tables.length > 1)) set(["channel"], withRole(tables, input, wanted));
  };
  return (
    <Form.Provider value={{ document: stored.setup, set, problem }}>
      {problem && (
        <Notice tone="bad">
          <strong>The last change is not in use.</strong> {sentence(problem.message)}
        </Notice>
      )}
      <div class="live-channels">
        <div class="card inputs" role="group" aria-label="Inputs">
          {stored.inputs.map((each, i) => (
            <button key={i} type="button" class="quiet" aria-pressed={input === i + 1} onClick={() => setInput(i + 1)}>
              <span class="badge">{i + 1}</span>
              <span class="grow">{textOf(tables[indexOf(i + 1)]?.name) || each.name}</span>
              <span class="small">{readingOf(status.channels[indexOf(i + 1)])}</span>
            </button>
          ))}
        </div>
        <Card title={`Input ${input}`} actions={<Segmented label="Use of this input" value={role} choices={roles} onChange={setRole} />}>
          {role !== "off" && <Fields at={["channel", index]} keys={role === "keyphase" ? keyphaseKeys : sensorKeys} />}
          {role === "sensor" && tables.some((table, i) => i > index && !table.keyphase) && (
            <div>
              <Action onClick={copyToRest}>Copy scaling and alarm to the inputs below</Action>
            </div>
          )}
          {role !== "off" && <Preview status={status} index={index} />}
        </Card>
      </div>
      <Card title="All channels">
        <Fields at={[]} keys={sharedKeys} />
      </Card>
    </Form.Provider>
  );
}
