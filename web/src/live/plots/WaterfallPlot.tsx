import { useLayoutEffect, useRef } from "preact/hooks";
import { whole } from "../figures";
import type { Waterfall } from "../types";

const ROWS = 60;
/** From dark blue through teal to yellow: it reads the same in both themes, and in grey. */
const RAMP = [[16, 20, 44], [44, 66, 130], [32, 144, 140], [110, 206, 88], [253, 231, 37]];

function shade(level: number) {
  const along = (level / 256) * (RAMP.length - 1);
  const [from = [], to = []] = RAMP.slice(Math.floor(along));
  return [...from.map((part, i) => part + (along % 1) * ((to[i] ?? part) - part)), 255];
}
const SHADES = Array.from({ length: 256 }, (_, level) => shade(level));

/** The newest spectrum is at the top. */
export function WaterfallPlot({ waterfall }: { waterfall?: Waterfall }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const rows = [...(waterfall?.rows ?? [])].reverse();
  const lines = rows[0]?.levels.length ?? 1;
  useLayoutEffect(() => {
    const image = new ImageData(lines, ROWS);
    rows.forEach((row, r) => row.levels.forEach((level, k) => image.data.set(SHADES[level] ?? [], 4 * (r * lines + k))));
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [waterfall]);
  const topHz = (lines - 1) * (waterfall?.step_hz ?? 0);
  return (
    <div class="waterfall" role="img" aria-label="Waterfall">
      <div class="speeds">
        {[0, 12, 24, 36, 48].map((r) => (
          <span key={r}>{rows[r] && `${whole(rows[r].rpm)} rpm`}</span>
        ))}
      </div>
      <canvas ref={canvas} width={lines} height={ROWS} />
      <div class="frequencies">{topHz > 0 && [0, 1, 2, 3, 4, 5].map((fifth) => <span key={fifth}>{`${whole((fifth * topHz) / 5)}${fifth === 5 ? " Hz" : ""}`}</span>)}</div>
    </div>
  );
}
