import type { Place } from "../api";

/** A description file, such as a job, as JSON. */
export type Value = string | number | boolean | Value[] | Table;
export interface Table {
  [key: string]: Value | undefined;
}

export const isTable = (value: unknown): value is Table =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Any value but a list counts as a list of one, as it does in the files. */
export const itemsOf = (value: Value | undefined): Value[] =>
  value === undefined ? [] : Array.isArray(value) ? value : [value];

export const tablesOf = (value: Value | undefined) => itemsOf(value).filter(isTable);

export const textOf = (value: Value | undefined) =>
  value === undefined || typeof value === "object" ? "" : String(value);

export function valueAt(root: Value | undefined, [key, ...rest]: Place): Value | undefined {
  if (key === undefined) return root;
  if (typeof key === "number") return valueAt(itemsOf(root)[key], rest);
  return isTable(root) && Object.hasOwn(root, key) ? valueAt(root[key], rest) : undefined;
}

function changed(root: Value | undefined, [key, ...rest]: Place, value: Value | undefined): Value | undefined {
  if (key === undefined) return value;
  const child = changed(valueAt(root, [key]), rest, value);
  if (typeof key === "number") {
    const items = [...itemsOf(root)];
    if (child === undefined && rest.length === 0) items.splice(key, 1);
    else items[key] = child ?? {};
    return items.length > 0 ? items : undefined;
  }
  const entries = Object.entries({ ...(isTable(root) ? root : {}), [key]: child }).filter(
    ([, each]) => each !== undefined,
  );
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** A copy with `value` at `place`. Undefined removes the key, and any table or list that is then empty. */
export const withValue = (root: Table, place: Place, value: Value | undefined) =>
  (changed(root, place, value) ?? {}) as Table;

export const startsWith = (place: Place, start: Place) => start.every((key, i) => key === place[i]);
