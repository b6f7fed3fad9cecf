import { useRef, useState } from "preact/hooks";
import type { Place } from "../api";

/** From the picture's top left corner. */
export type Pixel = [number, number];

/** A click that can be dragged. */
export interface Handle {
  place: Place;
  at: Pixel;
  colour: string;
  label?: string;
}

export function PictureView(props: {
  source: string;
  zoom: number;
  handles: Handle[];
  /** What the station made of the clicks. */
  frame: Pixel[];
  points: { at: Pixel; colour: string }[];
  onClick: (at: Pixel) => void;
  onMove: (place: Place, at: Pixel) => void;
}) {
  const image = useRef<HTMLImageElement>(null);
  const [[width, height], setSize] = useState<Pixel>([1, 1]);
  const [dragged, setDragged] = useState<{ index: number; from: Pixel; to?: Pixel }>();
  const unit = width / 900 / props.zoom; // About a pixel of the screen

  const pixelOf = (event: MouseEvent): Pixel => {
    const box = image.current!.getBoundingClientRect();
    const inPicture = (offset: number) => Math.round((10 * offset * width) / box.width) / 10;
    return [inPicture(event.clientX - box.left), inPicture(event.clientY - box.top)];
  };
  const grab = (index: number, event: PointerEvent) => {
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    setDragged({ index, from: pixelOf(event) });
  };
  const drag = (event: PointerEvent) => {
    const to = pixelOf(event);
    setDragged((old) =>
      old && (old.to || Math.hypot(to[0] - old.from[0], to[1] - old.from[1]) > 3 * unit) ? { ...old, to } : old,
    );
  };
  // Curves often start at a mark, so a click on a handle is a click on the picture.
  const release = (event: PointerEvent) => {
    const handle = dragged && props.handles[dragged.index];
    if (handle && dragged.to) props.onMove(handle.place, dragged.to);
    else if (event.button === 0) props.onClick(pixelOf(event));
    setDragged(undefined);
  };

  return (
    <div class="picture-view">
      <div style={{ width: `${100 * props.zoom}%` }}>
        <img
          ref={image}
          alt="The chart"
          src={props.source}
          onLoad={({ currentTarget }) => setSize([currentTarget.naturalWidth, currentTarget.naturalHeight])}
        />
        <svg viewBox={`0 0 ${width} ${height}`} stroke-width={1.5 * unit} onPointerMove={drag} onPointerUp={release}>
          <polygon points={props.frame.join(" ")} stroke-dasharray={6 * unit} />
          {props.points.map(({ at: [x, y], colour }, i) => (
            <circle key={i} class="traced" cx={x} cy={y} r={3.2 * unit} fill={colour} stroke-width={0.8 * unit} />
          ))}
          {props.handles.map(({ at, colour, label }, i) => (
            <g
              key={i}
              transform={`translate(${(dragged?.index === i && dragged.to ? dragged.to : at).join(" ")})`}
              onPointerDown={(event) => grab(i, event)}
            >
              <circle r={8 * unit} stroke={colour} stroke-width={2 * unit} />
              <text x={10 * unit} y={(label?.startsWith("x") ? 22 : -10) * unit} font-size={14 * unit} fill={colour}>
                {label}
              </text>
            </g>
          ))}
        </svg>
      </div>
    </div>
  );
}
