import { useContext, useState } from "preact/hooks";
import { asRefusal, post, upload, type Refusal, type Warning } from "../api";
import type { Table } from "../form/document";
import { Form } from "../form/fields";
import { Figure, type Panels } from "../ui/Figure";
import { Notice, sentence } from "../ui/Notice";

export interface Study<Answer = unknown> {
  answer: Answer;
  text: string;
  figure: Panels;
  warnings: Warning[];
}

export interface Motion {
  lengths_mm: Record<"l1" | "l2" | "l3" | "l4" | "l5", number>;
  servo_acceleration_rad_s2: { rms: number };
}

export const ask = <T,>(study: string, document: Table, more: object = {}) =>
  post<T>(`/api/linkage/${study}`, { document, ...more });

/** Returns the name by which the document may refer to the file. */
export const keep = async (file: File) =>
  (await upload<{ name: string }>(`/api/linkage/files?name=${encodeURIComponent(file.name)}`, file)).name;

/** A study that runs when asked. Its outcome is shown only while the document is the one that it was run on. */
export function useStudy<T>(study: string) {
  const { document } = useContext(Form);
  const [last, setLast] = useState<{ key: string; value?: T; refusal?: Refusal }>();
  const key = JSON.stringify(document);
  const run = (more?: object) =>
    ask<T>(study, document, more).then(
      (value) => setLast({ key, value }),
      (error) => setLast({ key, refusal: asRefusal(error) }),
    );
  return { run, ...(last?.key === key ? last : {}) };
}

export function Notices({ refusal, warnings = [] }: { refusal?: Refusal; warnings?: Warning[] }) {
  return (
    <>
      {refusal && (
        <Notice tone="bad">
          {refusal.at.length > 0 && <b>{refusal.at.join(".")}: </b>}
          {sentence(refusal.message)}
        </Notice>
      )}
      {warnings.map(({ message }) => (
        <Notice key={message} tone="warn">
          {sentence(message)}
        </Notice>
      ))}
    </>
  );
}

export const Findings = ({ study }: { study: Study }) => (
  <>
    <pre class="findings">{study.text}</pre>
    <Figure panels={study.figure} />
  </>
);
