import { useRef } from "preact/hooks";
import { roundUp } from "../figures";
import type { BodePoint, Channel, Orbit, Path } from "../types";

/** The radius of the outer ring, in the drawing's units. */
const R = 100;

/** A round scale that holds `needed`, and shrinks only when it is far too large. */
function useCalmScale(needed: number) {
  const scale = useRef(0);
  if (needed > scale.current || needed < 0.53 * scale.current || scale.current === 0) scale.current = roundUp(1.1 * needed);
  return scale.current;
}

const Rings = ({ scale, unit }: { scale: number; unit: string }) => (
  <>
    <g class="grid">
      <circle r={R} />
      <circle r={R / 2} />
      <path d={`M${-R} 0H${R}M0 ${-R}V${R}`} />
    </g>
    <text x={-R - 24} y={R + 16} text-anchor="start">
      ring {+scale.toPrecision(3)} {unit}
    </text>
  </>
);

const VIEW = `${-R - 26} ${-R - 20} ${2 * R + 52} ${2 * R + 40}`;

/** Drawn so that the shaft turns anticlockwise, from +x towards +y. */
export function OrbitPlot({ orbit, probes }: { orbit: Orbit; probes: Channel[] }) {
  const scale = useCalmScale(Math.max(0, ...orbit.path.x.map((x, k) => Math.hypot(x, orbit.path.y[k] ?? 0))));
  const places = ({ x, y }: Path) => x.map((each, k) => [(R * each) / scale, (-R * (y[k] ?? 0)) / scale] as const);
  const line = (points: (readonly [number, number])[]) => points.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");
  const ellipse = places(orbit.first_order);
  return (
    <svg class="round-plot" viewBox={VIEW} role="img" aria-label="Orbit">
      <Rings scale={scale} unit={probes[0]?.unit ?? ""} />
      {probes.map((probe, i) => {
        const towards = (Math.PI / 180) * (orbit.directions_known ? (probe.angle_deg ?? 0) : 90 * i);
        return (
          <text key={i} x={(R + 13) * Math.cos(towards)} y={4 - (R + 10) * Math.sin(towards)}>
            {probe.name.slice(0, 8)}
          </text>
        );
      })}
      <path class="turning" d={`M${R + 8} -52A120 120 0 0 0 76 -93m9 1-9-1 2 9`} />
      <polyline class="raw" points={line(places(orbit.path))} />
      <polyline class="first" points={line(ellipse.slice(0, -3))} />
      {places(orbit.marks).map(([x, y], k) => (
        <circle key={k} class="raw-mark" cx={x} cy={y} r={2} />
      ))}
      {ellipse[0] && <circle class="mark" cx={ellipse[0][0]} cy={ellipse[0][1]} r={4.5} />}
    </svg>
  );
}

/** Zero is at the top, and a growing lag runs clockwise. */
export function PolarPlot({ points, now, unit, sense }: { points: BodePoint[]; now: BodePoint | null; unit: string; sense: string }) {
  const scale = useCalmScale(Math.max(now?.amplitude ?? 0, ...points.map((point) => point.amplitude)));
  const at = (radius: number, degrees: number) => {
    const turned = ((sense === "lead" ? -Math.PI : Math.PI) * degrees) / 180;
    return { x: radius * Math.sin(turned), y: -radius * Math.cos(turned) };
  };
  const place = (point: BodePoint) => at((R * point.amplitude) / scale, point.phase_deg);
  const labelled: { x: number; y: number; rpm: number }[] = [];
  for (const point of points) {
    const { x, y } = place(point);
    if (labelled.every((other) => Math.hypot(other.x - x, other.y - y) > 45)) labelled.push({ x, y, rpm: point.rpm });
  }
  return (
    <svg class="round-plot" viewBox={VIEW} role="img" aria-label="Polar plot">
      <Rings scale={scale} unit={unit} />
      {[0, 90, 180, 270].map((degrees) => (
        <text key={degrees} x={at(R + 13, degrees).x} y={at(R + 9, degrees).y + 3}>
          {degrees}°
        </text>
      ))}
      <polyline class="first" points={points.map(place).map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ")} />
      {labelled.map(({ x, y, rpm }, i) => (
        <g key={i}>
          <circle class="raw-mark" cx={x} cy={y} r={2} />
          <text class="halo" x={x} y={y - 5}>
            {rpm.toFixed(0)}
          </text>
        </g>
      ))}
      {now && <circle class="mark" cx={place(now).x} cy={place(now).y} r={4.5} />}
    </svg>
  );
}
