import type { ComponentChildren } from "preact";
import { textOf, valueAt, type Table } from "../form/document";
import { spelt } from "./methods";

/** How a rotor's end looks to the user: 1 is clockwise and -1 anticlockwise. Unknown ways are 0. */
export interface View {
  turns: number;
  counts: number;
  caption: string;
}

/** A job that gives no viewpoint is drawn from the end at which it turns clockwise. */
export function viewOf(job: Table): View {
  const convention = (key: string) => textOf(valueAt(job, ["conventions", key]));
  const turns = spelt(convention("rotation")) === "ccw" ? -1 : 1;
  const sense = spelt(convention("weight_angles"));
  const from = convention("rotation") && convention("viewed_from");
  return {
    turns,
    counts: sense.startsWith("with") ? turns : sense.startsWith("against") ? -turns : 0,
    caption: `Seen from ${from || `the end where it turns ${turns > 0 ? "clockwise" : "anticlockwise"}`}`,
  };
}

/** The point at `radius`, `degrees` clockwise from the top. */
export function pointAt(radius: number, degrees: number) {
  const angle = (degrees * Math.PI) / 180;
  return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
}

/** An arrow along a circle. Angles are clockwise from the top, and less than half a turn apart. */
export function ArcArrow({ radius, from, to, kind }: { radius: number; from: number; to: number; kind: string }) {
  const [start, end] = [pointAt(radius, from), pointAt(radius, to)];
  return (
    <g class={`arc ${kind}`}>
      <path d={`M${start.x} ${start.y}A${radius} ${radius} 0 0 ${to > from ? 1 : 0} ${end.x} ${end.y}`} />
      <polygon
        points="-2,-8 14,0 -2,8"
        transform={`translate(${end.x} ${end.y}) rotate(${to > from ? to : to + 180})`}
      />
    </g>
  );
}

export const rim = 120;

/** A rotor's end, with its zero mark `zero` degrees clockwise from the top, its scale and its rotation. */
export function Dial({
  view,
  label,
  zero = 0,
  children,
}: {
  view: View;
  label: string;
  zero?: number;
  children?: ComponentChildren;
}) {
  const ticks = Array.from({ length: 36 }, (_, i) => 10 * i);
  return (
    <figure class="dial">
      <svg viewBox="-190 -190 380 380" role="img" aria-label={label}>
        <circle class="disc" r={rim} />
        <circle class="hub" r={9} />
        <g transform={`rotate(${zero})`}>
          {ticks.map((angle) => (
            <line key={angle} class="tick" y1={-rim} y2={-rim - (angle % 30 ? 4 : 8)} transform={`rotate(${angle})`} />
          ))}
          <polygon class="zero" points={`-8,${-rim - 10} 8,${-rim - 10} 0,${-rim + 5}`} />
        </g>
        {(view.counts === 0 ? [0] : [0, 90, 180, 270]).map((angle) => (
          <text key={angle} class="degrees" {...pointAt(rim + (angle % 180 ? 27 : 21), zero + view.counts * angle)}>
            {angle}°
          </text>
        ))}
        {view.turns !== 0 && (
          <>
            <ArcArrow kind="rotation" radius={rim + 42} from={-view.turns * 66} to={-view.turns * 26} />
            <text class="rotation" {...pointAt(rim + 92, -view.turns * 43)}>
              turns
            </text>
          </>
        )}
        {children}
      </svg>
      <figcaption class="muted small">{view.caption}</figcaption>
    </figure>
  );
}
