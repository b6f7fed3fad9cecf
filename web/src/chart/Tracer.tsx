import { useContext, useState } from "preact/hooks";
import type { Loaded, Place } from "../api";
import { itemsOf, tablesOf, textOf, valueAt } from "../form/document";
import { Form, TextInput } from "../form/fields";
import { Action, Card, Field, Segmented } from "../ui/controls";
import { Notice, sentence } from "../ui/Notice";
import { PictureView, type Handle, type Pixel } from "./PictureView";

export interface Traced {
  curves: Pixel[][];
  frame: Pixel[];
  skew_deg: number;
}

const marks = [
  { label: "x1", place: ["x", "first"], words: "a known x near the left of the x axis" },
  { label: "x2", place: ["x", "second"], words: "a known x near the right, on the same line" },
  { label: "y1", place: ["y", "first"], words: "a known y near the foot of the y axis" },
  { label: "y2", place: ["y", "second"], words: "a known y near the top, on the same line" },
];

/** What the next click places: the mark with this label, or a point of the curve with this index. */
type Tool = string | number;
interface Tools {
  tool: Tool;
  setTool: (tool?: Tool) => void;
}

// The picture is on white in both themes, so these are the light theme's series.
const colourOf = (curve: number) => ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"][curve % 6]!;

function Typed({ place, label, placeholder }: { place: Place; label: string; placeholder: string }) {
  const { document, set } = useContext(Form);
  return (
    <TextInput
      aria-label={label}
      placeholder={placeholder}
      value={textOf(valueAt(document, place))}
      onCommit={(text) => set(place, text || undefined)}
    />
  );
}

function AxisFields({ axis, tool, setTool }: Tools & { axis: "x" | "y" }) {
  const { document, set } = useContext(Form);
  return (
    <div class="tool-lines">
      <div>
        <Typed place={[axis, "name"]} label={`Name of ${axis}`} placeholder={`name of ${axis}`} />
        <Segmented
          label={`Scale of ${axis}`}
          value={valueAt(document, [axis, "log"]) ? "log" : "linear"}
          choices={[
            ["linear", "Linear"],
            ["log", "Log"],
          ]}
          onChange={(scale) => set([axis, "log"], scale === "log")}
        />
      </div>
      <div>
        {marks
          .filter(({ place }) => place[0] === axis)
          .map(({ label, place }) => [
            <button key={label} class="tool" aria-pressed={tool === label} onClick={() => setTool(label)}>
              {label}
            </button>,
            <Typed key={`${label} value`} place={[...place, "value"]} label={`Value at ${label}`} placeholder="value" />,
          ])}
      </div>
    </div>
  );
}

function CurvesCard({ tool, setTool }: Tools) {
  const { document, set } = useContext(Form);
  const curves = tablesOf(document.curves);
  const add = () => {
    set(["curves", curves.length, "follow"], true);
    setTool(curves.length);
  };
  const remove = (index: number) => {
    set(["curves", index], undefined);
    setTool(undefined);
  };
  const addButton = (
    <Action icon="add" onClick={add}>
      Add a curve
    </Action>
  );
  return (
    <Card title="Curves" actions={addButton}>
      <Field label="What differs between them">
        <Typed place={["parameter"]} label="What differs between them" placeholder="e.g. accuracy" />
      </Field>
      <div class="tool-lines">
        {curves.map((curve, i) => (
          <div key={i}>
            <button
              class="tool"
              style={{ borderLeft: `6px solid ${colourOf(i)}` }}
              aria-label={`Curve ${i + 1}`}
              aria-pressed={tool === i}
              onClick={() => setTool(i)}
            >
              {i + 1}
            </button>
            <Typed place={["curves", i, "value"]} label={`Value of curve ${i + 1}`} placeholder="value" />
            <label class="tick small">
              <input
                type="checkbox"
                checked={curve.follow !== false}
                onChange={(event) => set(["curves", i, "follow"], event.currentTarget.checked)}
              />
              Trace
            </label>
            <Action class="quiet icon-only" icon="bin" label={`Remove curve ${i + 1}`} onClick={() => remove(i)} />
          </div>
        ))}
      </div>
    </Card>
  );
}

export function Tracer({ source, traced }: { source: string; traced: Loaded<Traced | undefined> }) {
  const { document, set } = useContext(Form);
  const [chosen, setTool] = useState<Tool>();
  const [zoom, setZoom] = useState("1");
  const curves = tablesOf(document.curves);
  const markHandles = marks.flatMap(({ label, place }): Handle[] => {
    const at = valueAt(document, [...place, "at"]) as Pixel | undefined;
    return at ? [{ place: [...place, "at"], at, colour: "#c2185b", label }] : [];
  });
  const clickHandles = curves.flatMap((curve, i) =>
    itemsOf(curve.clicks).map((at, k) => ({ place: ["curves", i, "clicks", k], at: at as Pixel, colour: colourOf(i) })),
  );
  const unplaced = marks.find(({ label }) => !markHandles.some((handle) => handle.label === label));
  const isUsable = typeof chosen === "string" || (chosen !== undefined && chosen < curves.length);
  const tool = isUsable ? chosen : (unplaced?.label ?? Math.max(0, curves.length - 1));
  const mark = marks.find(({ label }) => label === tool);

  const click = (at: Pixel) => {
    if (!mark) return set(["curves", tool, "clicks", itemsOf(curves[Number(tool)]?.clicks).length], at);
    set([...mark.place, "at"], at);
    setTool(undefined);
  };
  const advice = mark
    ? `Click ${mark.label}: ${mark.words}.`
    : curves[Number(tool)]?.follow === false
      ? `Click each point of curve ${Number(tool) + 1}.`
      : `Click both ends of curve ${Number(tool) + 1}, and between them wherever the dots stray. Rings can be dragged.`;
  const { value, refusal } = traced;

  return (
    <div class="beside-panel">
      <Card>
        <div class="row">
          <b class="grow" role="status">
            {advice}
          </b>
          <Segmented label="Zoom" value={zoom} choices={["1", "2", "4"].map((n) => [n, `${n}×`])} onChange={setZoom} />
        </div>
        <PictureView
          source={source}
          zoom={Number(zoom)}
          handles={[...markHandles, ...clickHandles]}
          frame={value?.frame ?? []}
          points={value?.curves.flatMap((points, i) => points.map((at) => ({ at, colour: colourOf(i) }))) ?? []}
          onClick={click}
          onMove={set}
        />
        {value && (
          <p class="muted small">
            A skew of {Math.abs(value.skew_deg).toFixed(2)}° is corrected. The dashed box should run along the grid.
          </p>
        )}
        {refusal && !unplaced && (
          <Notice tone={refusal.code === "missing-key" ? "info" : "bad"}>{sentence(refusal.message)}</Notice>
        )}
      </Card>
      <div class="stack">
        <Card title="Axes">
          <AxisFields axis="x" tool={tool} setTool={setTool} />
          <AxisFields axis="y" tool={tool} setTool={setTool} />
        </Card>
        <CurvesCard tool={tool} setTool={setTool} />
      </div>
    </div>
  );
}
