import { isTable, itemsOf, tablesOf, textOf, valueAt, withValue, type Table, type Value } from "../form/document";
import type { Place } from "../api";

export type Part = "sensor" | "plane";

export const namesOf = (job: Table, part: Part) => tablesOf(job[part]).map((table) => textOf(table.name));

/** Values given in the order of `names` or by name, as a table by name with no marks for missing ones. */
function byName(value: Value | undefined, names: string[]): Table {
  if (isTable(value)) return value;
  const given = itemsOf(value).map((item, i) => [names[i] ?? `number ${i + 1}`, item] as const);
  return Object.fromEntries(given.filter(([, item]) => item !== "-"));
}

const runKeys = { sensor: ["readings", "recordings", "broadband"], plane: ["weights"] };
const limitKeys = {
  sensor: [
    ["solve", "limit"],
    ["verdict", "limit"],
  ],
  plane: [["verdict", "unbalance"]],
};

/** A run with its readings by sensor name, so that they stay with their sensors when those change. */
export function withNamedReadings(run: Table, sensors: string[]) {
  const listed = runKeys.sensor.filter((key) => run[key] !== undefined);
  return { ...run, ...Object.fromEntries(listed.map((key) => [key, byName(run[key], sensors)])) };
}

function withNamedRuns(job: Table) {
  const runs = tablesOf(job.run).map((run) => withNamedReadings(run, namesOf(job, "sensor")));
  return runs.length > 0 ? { ...job, run: runs } : job;
}

/** Renames a sensor or plane, or removes it if there is no new name, wherever the job speaks of it. */
export function renamed(original: Table, part: Part, index: number, name: string | undefined) {
  const old = namesOf(original, part)[index] ?? "";
  let job = withNamedRuns(original);
  const inRuns = tablesOf(job.run).flatMap((_, r) => runKeys[part].map((key): Place => ["run", r, key]));
  const inModes = tablesOf(job.mode).map((_, m): Place => ["mode", m, `at_${part}s`]);
  for (const table of [...inRuns, ...inModes, ...limitKeys[part]]) {
    const value = valueAt(job, [...table, old]);
    if (value === undefined) continue;
    job = withValue(job, [...table, old], undefined);
    if (name !== undefined) job = withValue(job, [...table, name], value);
  }
  const minimised = itemsOf(valueAt(job, ["solve", "minimise"]));
  if (part === "sensor" && minimised.includes(old)) {
    job = withValue(job, ["solve", "minimise"], minimised.filter((each) => each !== old).concat(name ?? []));
  }
  return withValue(job, name === undefined ? [part, index] : [part, index, "name"], name);
}

/** Adds a sensor in the unit of the last, or a plane, under a name that is free. */
export function withAnother(job: Table, part: Part) {
  const names = namesOf(job, part);
  const nameOf = (n: number) => (part === "plane" && n < 26 ? String.fromCharCode(65 + n) : `${part} ${n + 1}`);
  let n = names.length;
  while (names.includes(nameOf(n))) n++;
  const unit = part === "sensor" ? { unit: tablesOf(job.sensor).at(-1)?.unit ?? "mm/s" } : {};
  return withValue(withNamedRuns(job), [part, names.length], { name: nameOf(n), ...unit });
}
