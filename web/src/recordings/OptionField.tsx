import { Field } from "../ui/controls";
import { choices, inPageWords, labelOf, nameOf, type Option } from "./views";

interface Props {
  option: Option;
  value: string;
  files: string[];
  onChange: (value: string) => void;
}

export function OptionField({ option, value, files, onChange }: Props) {
  const label = labelOf(option.name);
  const listed = option.kind === "file" ? files : choices[option.name];
  const hint = inPageWords(option.help).replace(/; may (be repeated|repeat)/, option.kind === "list" ? "; put semicolons between several" : "");
  if (option.kind === "flag") {
    return (
      <Field label={label} hint={hint}>
        <input type="checkbox" checked={value !== ""} onChange={(event) => onChange(event.currentTarget.checked ? "on" : "")} />
      </Field>
    );
  }
  return (
    <Field label={label} hint={hint}>
      {listed ? (
        <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
          <option value="">–</option>
          {listed.map((choice) => (
            <option key={choice} value={choice}>
              {nameOf(choice)}
            </option>
          ))}
        </select>
      ) : (
        // Not controlled, so that an answer which arrives meanwhile leaves what is being typed alone.
        <input defaultValue={value} onChange={(event) => onChange(event.currentTarget.value)} />
      )}
    </Field>
  );
}
