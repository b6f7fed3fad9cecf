import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { Icon, type IconName } from "./Icon";
import { showError } from "./toast";

interface Parent {
  children?: ComponentChildren;
}

export function Card({ title, actions, children }: Parent & { title?: string; actions?: ComponentChildren }) {
  return (
    <section class="card stack" aria-label={title}>
      {title && (
        <div class="row">
          <h2 class="grow">{title}</h2>
          {actions}
        </div>
      )}
      {children}
    </section>
  );
}

/** A label over one input or select. */
export function Field({ label, hint, problem, children }: Parent & { label: string; hint?: string; problem?: string }) {
  return (
    <div class="field">
      <label class="field">
        <span class="label">{label}</span>
        {children}
      </label>
      {problem ? <span class="problem">{problem}</span> : hint && <span class="hint">{hint}</span>}
    </div>
  );
}

export function Segmented<T extends string>(props: {
  label: string;
  value: T | undefined;
  /** Each value with its words. */
  choices: readonly (readonly [T, string])[];
  onChange: (value: T) => void;
}) {
  return (
    <div class="segmented" role="group" aria-label={props.label}>
      {props.choices.map(([value, words]) => (
        <button key={value} type="button" aria-pressed={value === props.value} onClick={() => props.onChange(value)}>
          {words}
        </button>
      ))}
    </div>
  );
}

/** A large figure. */
export function Readout({ label, value, unit }: { label: string; value: string; unit?: string }) {
  return (
    <div class="readout">
      <div class="label">{label}</div>
      <div class="value">
        {value}
        {unit && <span class="unit">{unit}</span>}
      </div>
    </div>
  );
}

interface ButtonLook extends Parent {
  class?: string;
  icon?: IconName;
  /** For a button with only an icon. */
  label?: string;
  disabled?: boolean;
}

/** A button that cannot be pressed again until its work is done, and that shows why if the work fails. */
export function Action({ onClick, icon, label, children, ...look }: ButtonLook & { onClick: () => unknown }) {
  const [busy, setBusy] = useState(false);
  const act = async () => {
    if (busy) return;
    setBusy(true);
    await Promise.resolve().then(onClick).catch(showError);
    setBusy(false);
  };
  return (
    <button type="button" {...look} aria-label={label} title={label} aria-busy={busy} onClick={() => void act()}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/** A button that asks for files, or for a whole folder. */
export function FilePicker(
  props: ButtonLook & { pick?: "files" | "folder"; onPick: (files: [File, ...File[]]) => Promise<unknown> },
) {
  const { pick, onPick, ...look } = props;
  const input = useRef<HTMLInputElement>(null);
  const [busy, setBusy] = useState(false);
  const take = async (element: HTMLInputElement) => {
    const [first, ...others] = element.files ?? [];
    if (!first) return;
    setBusy(true);
    await onPick([first, ...others]).catch(showError);
    element.value = "";
    setBusy(false);
  };
  return (
    <>
      <Action icon="upload" {...look} disabled={busy || look.disabled} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        multiple={pick === "files"}
        {...{ webkitdirectory: pick === "folder" }}
        onChange={(event) => void take(event.currentTarget)}
      />
    </>
  );
}
