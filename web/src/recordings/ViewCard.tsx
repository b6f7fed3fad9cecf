import { useState } from "preact/hooks";
import { download, post, useEvents, useLoad, type Warning } from "../api";
import { Action, Card } from "../ui/controls";
import { Figure, type Panels } from "../ui/Figure";
import { Notice, sentence } from "../ui/Notice";
import { Diagnosis, type Verdict } from "./Diagnosis";
import { inPageWords, nameOf } from "./views";

interface Shown {
  answer: string | Verdict;
  figure: Panels;
  warnings: Warning[];
}

/** Tells this tab's work from other tabs'. */
const page = Math.random().toString(36).slice(2);

export function ViewCard(props: { view: string; title: string; file: string; given: Record<string, string[]> }) {
  const { view, file } = props;
  const asked = { ...props.given, FILE: [file] };
  const path = (form: string, asker = page) => `/api/views/${view}?form=${form}&page=${asker}`;
  const { value, refusal, busy } = useLoad(() => post<Shown>(path(view === "diagnose" ? "json" : "text"), asked), [view, asked]);
  const [work, setWork] = useState<{ stage: string; share: number } | null>(null);
  useEvents(`/api/views/events?page=${page}`, setWork, "while-visible");

  const shown = busy ? undefined : value;
  const stem = nameOf(file).replace(/\.[^.]*$/, "");
  const saves = ["CSV", "PNG"].map((kind) => {
    const form = kind.toLowerCase();
    return (
      <Action key={kind} icon="download" onClick={() => download(path(form, page + form), `${stem}-${view}.${form}`, asked)}>
        {kind}
      </Action>
    );
  });
  return (
    <Card title={props.title} actions={shown && shown.figure.length > 0 && saves}>
      {busy && (
        <label class="stack tight muted">
          {work?.stage ?? "Opening"}
          <progress value={work?.share} />
        </label>
      )}
      {!busy && refusal && <Notice tone="bad">{sentence(inPageWords(refusal.message))}</Notice>}
      {shown?.warnings.map((warning, i) => (
        <Notice key={i} tone="warn">
          {sentence(inPageWords(warning.message))}
        </Notice>
      ))}
      {shown && typeof shown.answer !== "string" && <Diagnosis verdict={shown.answer} />}
      {shown && <Figure panels={shown.figure} />}
      {typeof shown?.answer === "string" && <pre class="scrolls">{inPageWords(shown.answer)}</pre>}
    </Card>
  );
}
