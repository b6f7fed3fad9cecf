import { Card, Readout } from "../ui/controls";
import { Dial, pointAt, rim, type View } from "./Dial";
import type { Piece, PlaneAnswer } from "./replies";

const holeCircle = rim - 16;

function PlaneDrawing({ plane, view }: { plane: PlaneAnswer; view: View }) {
  const at = (radius: number, angle: number) => pointAt(radius, view.counts * angle);
  const centre = (radius: number, angle: number) => ({ cx: at(radius, angle).x, cy: at(radius, angle).y });
  const length = (72 * plane.mass_g) / (plane.mass_g + plane.radius95_g);
  const holeRadius = Math.min(7, 250 / Math.max(plane.holes.length, 1));
  const numberEvery = Math.ceil(plane.holes.length / 24);
  return (
    <Dial view={view} label={`Plane ${plane.name}: ${plane.mass} at ${plane.angle}, give or take ${plane.radius95}`}>
      {plane.holes.map((hole, i) => (
        <g key={i}>
          <circle
            class={hole.is_blocked ? "hole blocked" : "hole"}
            r={holeRadius}
            {...centre(holeCircle, hole.angle_deg)}
          />
          {i % numberEvery === 0 && (
            <text class="hole-number" {...at(holeCircle - 20, hole.angle_deg)}>
              {i + 1}
            </text>
          )}
        </g>
      ))}
      {plane.mass_g > 0 && (
        <g class="vector" transform={`rotate(${view.counts * plane.angle_deg})`}>
          <circle cy={-length} r={(length * plane.radius95_g) / plane.mass_g} />
          <path d={`M0 0V${-length}m-6 10 6-10 6 10`} />
        </g>
      )}
      {plane.pieces.map((piece, i) => (
        <circle
          key={i}
          class={piece.is_removal ? "piece removal" : "piece"}
          r={holeRadius + 4}
          {...centre(holeCircle, piece.angle_deg)}
        />
      ))}
    </Dial>
  );
}

const verbFor = (piece: Piece) =>
  piece.is_kept ? (piece.is_removal ? "Already removed:" : "Keep") : piece.is_removal ? "Remove" : "Fit";

const statusWords = { solved: "", locked: "Locked", dropped: "Not used: it does what another plane does" };

export function PlaneCard({ plane, view }: { plane: PlaneAnswer; view: View }) {
  const sense = view.counts === view.turns ? "with rotation" : "against rotation";
  return (
    <Card
      title={`Plane ${plane.name}`}
      actions={plane.status !== "solved" && <span class="badge warn">{statusWords[plane.status]}</span>}
    >
      <div class="plane">
        <div class="stack">
          <div class="readouts">
            <Readout label={plane.is_itemised ? "Equal to adding" : "Add"} value={plane.mass} />
            {plane.mass_g > 0 && <Readout label={`At, ${sense}`} value={plane.angle} />}
          </div>
          <p class="muted">
            {plane.radius && `At radius ${plane.radius}. `}
            {plane.radius95_g > 0 && `Good to ${plane.radius95}, 95 times in 100 (shaded).`}
          </p>
          {plane.is_itemised && (
            <ul class="pieces" aria-label="Pieces">
              {plane.pieces.map((piece, i) => (
                <li key={i} class={piece.is_removal ? "removal" : ""}>
                  {verbFor(piece)} <b>{piece.mass}</b> {piece.place}
                  {plane.fit_radius && `, at radius ${plane.fit_radius}`}
                  {piece.depth && `, drilling ${piece.depth} deep`}
                </li>
              ))}
            </ul>
          )}
        </div>
        <PlaneDrawing plane={plane} view={view} />
      </div>
    </Card>
  );
}
