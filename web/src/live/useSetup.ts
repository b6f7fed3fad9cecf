import { useEffect, useRef, useState } from "preact/hooks";
import { asRefusal, get, put, type Place, type Refusal } from "../api";
import { withValue, type Table, type Value } from "../form/document";
import { showError } from "../ui/toast";

export interface StoredSetup {
  setup: Table;
  revision: number;
  inputs: { name: string; unit: string }[];
}

/** The open source's set-up. Each edit is applied at once; one that is refused stays on the page to be put right. */
export function useSetup(revision: number) {
  const [stored, setStored] = useState<StoredSetup>();
  const [problem, setProblem] = useState<Refusal>();
  const latest = useRef({ revision: -1, setup: {} as Table, sending: Promise.resolve() }).current;
  const load = async () => {
    const loaded = await get<StoredSetup>("/api/live/setup");
    Object.assign(latest, { revision: loaded.revision, setup: loaded.setup });
    setStored(loaded);
    setProblem(undefined);
  };
  const inTurn = (work: () => Promise<void>) => void (latest.sending = latest.sending.then(work).catch(showError));
  useEffect(() => inTurn(async () => (revision > latest.revision ? load() : undefined)), [revision]);

  const send = async () => {
    try {
      latest.revision = (await put<StoredSetup>("/api/live/setup", { setup: latest.setup, revision: latest.revision })).revision;
      setProblem(undefined);
    } catch (error) {
      if (asRefusal(error).code !== "edit-conflict") return setProblem(asRefusal(error));
      showError(error);
      await load();
    }
  };
  const change = (setup: Table) => {
    latest.setup = setup;
    setStored((before) => before && { ...before, setup });
    inTurn(send);
  };
  return { stored, problem, set: (place: Place, value: Value | undefined) => change(withValue(latest.setup, place, value)) };
}
