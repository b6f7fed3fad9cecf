import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Place, Refusal } from "../api";
import { Field } from "../ui/controls";
import { sentence } from "../ui/Notice";
import { showDone } from "../ui/toast";
import { itemsOf, startsWith, textOf, valueAt, type Table, type Value } from "./document";

/** The document that the fields inside edit, and the server's objection to it. */
export const Form = createContext<{
  document: Table;
  set: (place: Place, value: Value | undefined) => void;
  problem?: Refusal;
}>({ document: {}, set: () => undefined });

/** One key of a description file. Its text is the server's to understand. */
export interface Key {
  /** Its name; or its names, through inner tables. */
  key: string | Place;
  label: string;
  example?: string;
  hint?: string;
  /** A list is typed with semicolons, or commas and spaces, between its items. */
  kind?: "list" | "flag";
  choices?: string[];
  /** What leaving out a choice means. */
  otherwise?: string;
}

/** Tells of its text on Enter or on leaving, not at each key. */
export function TextInput({
  value,
  onCommit,
  ...look
}: {
  value: string;
  onCommit: (text: string) => void;
  placeholder?: string;
  disabled?: boolean;
  "aria-invalid"?: boolean;
  "aria-label"?: string;
}) {
  const [draft, setDraft] = useState<{ text: string; over: string }>();
  const commit = (text: string) => {
    setDraft(undefined);
    onCommit(text.trim());
    if (draft && draft.over !== value)
      showDone(`While you typed, another tab changed this to “${value}”. Yours has replaced it.`, () => onCommit(value));
  };
  return (
    <input
      {...look}
      value={draft?.text ?? value}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      onInput={(event) => setDraft({ text: event.currentTarget.value, over: draft?.over ?? value })}
      onChange={(event) => commit(event.currentTarget.value)}
    />
  );
}

function parsed(text: string, { kind }: Key) {
  const items = kind === "list" ? text.split(/\s*;\s*|,\s+/).filter(Boolean) : [];
  return items.length > 1 ? items : (items[0] ?? (text || undefined));
}

function KeyField({ place, spec }: { place: Place; spec: Key }) {
  const { document, set, problem } = useContext(Form);
  const value = valueAt(document, place);
  const isWrong = problem !== undefined && problem.at.length > 1 === place.length > 1 && startsWith(problem.at, place);
  const notes = { label: spec.label, hint: spec.hint, problem: isWrong ? sentence(problem.message) : undefined };
  const isPlain =
    itemsOf(value).every((item) => typeof item !== "object") && (spec.kind === "list" || !Array.isArray(value));
  const text = itemsOf(value).map(textOf).join("; ");
  if (!isPlain) {
    return (
      <Field {...notes} hint="Change this under “Edit as text”">
        <input disabled value={JSON.stringify(value)} />
      </Field>
    );
  }
  const choices = spec.kind === "flag" ? ["true", "false"] : spec.choices;
  if (!choices) {
    return (
      <Field {...notes}>
        <TextInput
          value={text}
          placeholder={spec.example && `e.g. ${spec.example}`}
          aria-invalid={isWrong}
          onCommit={(typed) => set(place, parsed(typed, spec))}
        />
      </Field>
    );
  }
  const words = (choice: string) => ({ true: "yes", false: "no" })[choice] ?? choice;
  const choose = (choice: string) =>
    set(place, choice === "" ? undefined : spec.kind === "flag" ? choice === "true" : choice);
  return (
    <Field {...notes}>
      <select value={text} aria-invalid={isWrong} onChange={(event) => choose(event.currentTarget.value)}>
        <option value="">{spec.otherwise ?? (spec.kind === "flag" ? "no (default)" : "—")}</option>
        {[...new Set([...choices, text])].filter(Boolean).map((choice) => (
          <option key={choice} value={choice}>
            {words(choice)}
          </option>
        ))}
      </select>
    </Field>
  );
}

interface Keys {
  /** The table that holds the keys. */
  at: Place;
  keys: Key[];
}

const placeOf = (at: Place, spec: Key) => at.concat(spec.key);

/** Fields with no box of their own, to share one with others. */
export const KeyFields = ({ at, keys }: Keys) => (
  <>
    {keys.map((spec) => (
      <KeyField key={String(spec.key)} place={placeOf(at, spec)} spec={spec} />
    ))}
  </>
);

export const Fields = (props: Keys) => (
  <div class="fields">
    <KeyFields {...props} />
  </div>
);

/** Fields that are folded away, but never while one of them is at fault, and with a count of those set. */
export function MoreFields({ title, at, keys }: Keys & { title: string }) {
  const { document, problem } = useContext(Form);
  const [isOpen, setOpen] = useState(false);
  const places = keys.map((spec) => placeOf(at, spec));
  const count = places.filter((place) => valueAt(document, place) !== undefined).length;
  const holdsProblem = places.some((place) => problem && startsWith(problem.at, place));
  return (
    <details open={isOpen || holdsProblem} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {title} {count > 0 && <span class="badge">{count} set</span>}
      </summary>
      {(isOpen || holdsProblem) && <Fields at={at} keys={keys} />}
    </details>
  );
}
