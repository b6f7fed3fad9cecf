import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import type { Trace } from "../types";
import { colour } from "./palette";

interface Props {
  label: string;
  x: number[];
  y: (number | null)[];
  xUnit: string;
  height?: number;
  series?: number;
  /** Fixed limits and ticks for y. Otherwise the scale follows the values, but shrinks only when they have. */
  ticks?: number[];
  fromZero?: boolean;
  dots?: boolean;
  /** Otherwise one pixel wide, which is many times quicker to draw through a noisy signal. */
  bold?: boolean;
  /** Dashed lines up at these x, and across at `level`. */
  marks?: number[];
  level?: number | null;
}

export const pointsOf = (trace?: Trace) => ({ x: trace?.values.map((_, k) => trace.first + k * trace.step) ?? [], y: trace?.values ?? [] });

function drawGuides(plot: uPlot, { marks = [], level }: Props) {
  const { ctx, bbox } = plot;
  const line = (name: string, x0: number, y0: number, x1: number, y1: number) => {
    ctx.strokeStyle = colour(name);
    ctx.beginPath();
    ctx.moveTo(x0, y0);
    ctx.lineTo(x1, y1);
    ctx.stroke();
  };
  ctx.save();
  ctx.lineWidth = devicePixelRatio;
  ctx.setLineDash([5 * devicePixelRatio, 4 * devicePixelRatio]);
  for (const x of marks.map((mark) => plot.valToPos(mark, "x", true))) {
    if (x <= bbox.left + bbox.width) line("muted", x, bbox.top, x, bbox.top + bbox.height);
  }
  if (level != null) line("series-1", bbox.left, plot.valToPos(level, "y", true), bbox.left + bbox.width, plot.valToPos(level, "y", true));
  ctx.restore();
}

function optionsFor(props: { current: Props }): uPlot.Options {
  const { xUnit, series = 0, ticks, fromZero, dots } = props.current;
  let held: [number, number] = [0, 1];
  const calmRange = (_: uPlot, least: number | null, most: number | null): [number, number] => {
    if (ticks) return [Math.min(...ticks), Math.max(...ticks)];
    if (least === null || most === null) return held;
    const low = fromZero ? 0 : least;
    const margin = 0.12 * (most - low) || 1;
    if (low < held[0] || most > held[1] || most - low < 0.55 * (held[1] - held[0])) held = [fromZero ? 0 : low - margin, most + margin];
    return held;
  };
  const look = { stroke: () => colour("muted"), font: "12px system-ui, sans-serif", grid: { stroke: () => colour("line"), width: 1 }, ticks: { show: false } };
  const plain = (values: number[]) => values.map((value) => String(+value.toPrecision(6)));
  const ink = () => colour(`series-${series}`);
  return {
    width: 0,
    height: 0,
    padding: [8, 32, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: { x: { time: false }, y: { range: calmRange } },
    axes: [
      { ...look, size: 26, space: 70, values: (_, values) => plain(values).map((text, i) => (i === values.length - 1 ? `${text} ${xUnit}` : text)) },
      { ...look, size: 52, splits: ticks && (() => ticks), values: (_, values) => plain(values) },
    ],
    series: [{}, { stroke: ink, width: dots ? 0 : (props.current.bold ? 2 : 1 / devicePixelRatio), paths: dots ? () => null : undefined, points: { show: dots ?? props.current.bold ?? false, size: 4, width: 0, fill: ink } }],
    hooks: { draw: [(plot) => drawGuides(plot, props.current)] },
  };
}

export function LinePlot(props: Props) {
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>();
  const latest = useRef(props);
  latest.current = props;
  useLayoutEffect(() => {
    const element = box.current!;
    const made = new uPlot(optionsFor(latest), [[], []], element);
    const sizer = new ResizeObserver(() => made.setSize({ width: element.clientWidth, height: latest.current.height ?? 220 }));
    sizer.observe(element);
    plot.current = made;
    return () => {
      sizer.disconnect();
      made.destroy();
    };
  }, []);
  useLayoutEffect(() => plot.current?.setData([props.x, props.y]));
  return <div ref={box} class="line-plot" role="img" aria-label={props.label} style={{ height: props.height ?? 220 }} />;
}
