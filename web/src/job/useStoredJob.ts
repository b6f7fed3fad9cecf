import { useEffect, useMemo, useState } from "preact/hooks";
import { asRefusal, get, put, useEvents, type Refusal } from "../api";
import type { Table } from "../form/document";

export interface Stored {
  machine: string;
  revision: number;
  document: Table;
}

/** A job being edited. Each edit is saved at once, against the revision that it was made on. */
class JobStore {
  stored?: Stored;
  document: Table = {};
  /** Why the job could not be loaded or saved. */
  failure?: Refusal;
  private earlier: Table[] = [];
  private saving?: Promise<void>;

  constructor(
    private readonly path: string,
    private readonly changed: () => void,
  ) {}

  get isSaved() {
    return this.document === this.stored?.document;
  }

  get canUndo() {
    return this.earlier.length > 0;
  }

  /** Takes the job as it is stored, unless it is edited here meanwhile. */
  load = async () => {
    const before = this.document;
    try {
      const stored = await get<Stored>(this.path);
      if (this.document !== before) return;
      Object.assign(this, { stored, document: stored.document, earlier: [], failure: undefined });
    } catch (error) {
      this.failure = asRefusal(error);
    }
    this.changed();
  };

  edit = (change: (document: Table) => Table) => {
    this.earlier.push(this.document);
    this.document = change(this.document);
    void this.save();
  };

  undo = () => {
    this.document = this.earlier.pop() ?? this.document;
    void this.save();
  };

  /** Settles once every edit so far is saved or refused. */
  save = () => {
    this.changed();
    return (this.saving ??= this.sendEdits().finally(() => {
      this.saving = undefined;
      this.changed();
    }));
  };

  /** After a conflict, replaces the other tab's version by this one. */
  overwrite = async () => {
    this.stored = await get<Stored>(this.path);
    await this.save();
  };

  private async sendEdits() {
    try {
      while (this.stored && !this.isSaved) {
        const { document } = this;
        const { revision } = await put<Stored>(this.path, { revision: this.stored.revision, document });
        this.stored = { ...this.stored, revision, document };
      }
      this.failure = undefined;
    } catch (error) {
      this.failure = asRefusal(error);
    }
  }
}

export interface Status {
  revision: number;
  stage: string;
  share: number;
}

export function useStoredJob(path: string) {
  const [, redraw] = useState({});
  const store = useMemo(() => new JobStore(path, () => redraw({})), [path]);
  const [status, setStatus] = useState<Status>();
  useEffect(() => {
    void store.load();
    const warnOfLoss = (event: Event) => store.stored && !store.isSaved && event.preventDefault();
    addEventListener("beforeunload", warnOfLoss);
    return () => removeEventListener("beforeunload", warnOfLoss);
  }, [store]);
  useEvents<Status>(
    `${path}/events`,
    (latest) => {
      setStatus(latest);
      if (store.stored && store.isSaved && latest.revision > store.stored.revision) void store.load();
    },
    "while-visible",
  );
  return { store, status };
}
