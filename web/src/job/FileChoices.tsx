import { get, useLoad } from "../api";
import { itemsOf, textOf, type Table } from "../form/document";
import { Fields } from "../form/fields";
import { useJob } from "./context";
import { recordingKeys, timeKeys } from "./keys";

interface Contents {
  channels: string[];
  /** The separate recordings in the file, until one is chosen. */
  choices: string[];
  group_key: string;
  is_timed: boolean;
}

/** What a file of the job holds, once the choices of `run` and of the whole job are applied. */
export function useContents(name: string, run: Table) {
  const { path, document } = useJob();
  const choices = [...recordingKeys, ...timeKeys].map(({ key }) => {
    const value = run[String(key)] ?? document[String(key)];
    return [String(key), itemsOf(value).map(textOf).join("\n")];
  });
  const query = new URLSearchParams([["name", name], ...choices.filter(([, value]) => value)]).toString();
  return useLoad(() => get<Contents>(`${path}/channels?${query}`), [query]).value;
}

/** Asks for what a run's file leaves open: which of its recordings is meant, and how time runs in all of them. */
export function WhichRecording({ run, index }: { run: Table; index: number }) {
  const contents = useContents(textOf(run.recording), run);
  const { document } = useJob();
  const lacksTime = contents ? !contents.is_timed : timeKeys.some(({ key }) => document[String(key)]);
  return (
    <>
      {contents && contents.choices.length > 0 && (
        <Fields
          at={["run", index]}
          keys={[{ key: contents.group_key, label: "Which recording?", choices: contents.choices }]}
        />
      )}
      {lacksTime && <Fields at={[]} keys={timeKeys} />}
    </>
  );
}
