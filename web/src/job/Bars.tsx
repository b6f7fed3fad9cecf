import type { Answer, Change } from "./replies";

/** To three significant digits, with no exponent. */
export const figures = (value: number, digits = 3) =>
  value.toLocaleString("en", {
    maximumSignificantDigits: digits,
    minimumSignificantDigits: digits,
    useGrouping: false,
  });

/** A fall to a small remainder is not rounded up to all of it. */
export const percent = (share: number) =>
  share > 0.99 && share < 0.9995 ? (100 * share).toFixed(1) : (100 * Math.abs(share)).toFixed(0);

export const predictedChanges = (answer: Answer): Change[] =>
  answer.predictions.map((row) => ({
    name: [row.name, row.condition, row.speeds > 1 && "peak"].filter(Boolean).join(", "),
    unit: row.unit,
    before: row.as_found.amplitude,
    after: row.predicted.amplitude,
    radius95: row.predicted.radius95,
  }));

/** Before against after. Rows in one unit share a scale, and its decimals. */
export function Bars({ rows, after }: { rows: Change[]; after: string }) {
  const bar = (row: Change, value: number, kind: string, spread?: number) => {
    const most = Math.max(
      ...rows.filter((each) => each.unit === row.unit).flatMap((each) => [each.before, each.after]),
    );
    const decimals = Math.min(Math.max(3 - Math.floor(Math.log10(most)), 0), 12);
    return (
      <>
        <div class={`bar ${kind}`} style={{ width: `${(100 * value) / (most || 1)}%` }} />
        <span>
          <b>{value.toFixed(decimals)}</b>
          <span class="muted small">
            {spread !== undefined && ` ± ${figures(spread, 2)}`} {row.unit}
          </span>
        </span>
      </>
    );
  };
  return (
    <div class="stack">
      <div class="row small muted">
        <span class="swatch before" /> As found <span class="swatch after" /> {after}
      </div>
      {rows.map((row, i) => (
        <div key={i} class="bars">
          <b>{row.name}</b>
          {bar(row, row.before, "before")}
          {bar(row, row.after, "after", row.radius95)}
        </div>
      ))}
    </div>
  );
}
