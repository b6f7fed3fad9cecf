import { useContext } from "preact/hooks";
import type { Place } from "../api";
import { Action, Card } from "../ui/controls";
import { tablesOf, valueAt } from "./document";
import { Fields, Form, MoreFields, type Key } from "./fields";

export interface TableKind {
  at: Place;
  title: string;
  /** What one entry is called. */
  one: string;
  keys: Key[];
  more: Key[];
}

/** A list of tables, such as every [[disc]] of a rotor. */
export function TableList({ at, title, one, keys, more }: TableKind) {
  const { document, set } = useContext(Form);
  const entries = tablesOf(valueAt(document, at));
  const add = (
    <Action icon="add" onClick={() => set([...at, entries.length], {})}>
      Add a {one}
    </Action>
  );
  return (
    <Card title={title} actions={add}>
      {entries.map((_, i) => (
        <div key={i} class="entry" role="group" aria-label={`${one} ${i + 1}`}>
          <div class="grow">
            <Fields at={[...at, i]} keys={keys} />
            <MoreFields title="More" at={[...at, i]} keys={more} />
          </div>
          <Action
            class="quiet icon-only"
            icon="bin"
            label={`Remove ${one} ${i + 1}`}
            onClick={() => set([...at, i], undefined)}
          />
        </div>
      ))}
    </Card>
  );
}
