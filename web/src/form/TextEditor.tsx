import { useState } from "preact/hooks";
import { post } from "../api";
import { Action } from "../ui/controls";
import { showError } from "../ui/toast";
import type { Table } from "./document";

/** A document as the text of its file, which reaches every key that the file has. */
export function TextEditor({
  label,
  document,
  onApply,
}: {
  label: string;
  document: Table;
  onApply: (document: Table) => void;
}) {
  const [text, setText] = useState<string>();
  const [from, setFrom] = useState("");
  const isStale = from !== JSON.stringify(document);
  const open = async () => {
    setText(await post<string>("/api/toml/write", document));
    setFrom(JSON.stringify(document));
  };
  const apply = async () => {
    onApply(await post<Table>("/api/toml/read", text));
    setText(undefined);
  };
  return (
    <details
      open={text !== undefined}
      onToggle={(event) => (event.currentTarget.open ? void open().catch(showError) : setText(undefined))}
    >
      <summary>Edit as text</summary>
      {text !== undefined && (
        <div class="stack">
          <textarea
            rows={20}
            aria-label={label}
            spellcheck={false}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
          <div class="row">
            <Action class="primary" disabled={isStale} onClick={apply}>
              Apply
            </Action>
            {isStale && <Action onClick={open}>The fields have changed: load the text again</Action>}
          </div>
        </div>
      )}
    </details>
  );
}
