import { useEffect, useState } from "preact/hooks";
import { asRefusal, get, put, useEvents, type Refusal } from "../api";
import type { Table } from "../form/document";
import { Changes } from "../ui/changes";

export interface Stored {
  machine: string;
  revision: number;
  document: Table;
}

/** The run that is being prepared. */
export interface Draft {
  run: Table;
  source?: "live" | "upload" | "table" | "type";
  /** The sensor that the next recording is for, if one is moved from point to point. */
  point?: string;
}

export const jobChanges = new Changes();

/** A job being edited. Each edit is saved at once, against the revision that it was made on. */
class JobStore {
  stored?: Stored;
  document: Table = {};
  /** Why the job could not be loaded or saved. */
  failure?: Refusal;
  private earlier: Table[] = [];
  private saving?: Promise<void>;

  private readonly changed = jobChanges.tell;
  readonly path: string;
  draft: Draft;

  constructor(
    readonly page: string,
    readonly id: number,
  ) {
    this.path = `/api/${page}/${id}`;
    this.draft = JSON.parse(sessionStorage.getItem(this.path) ?? '{"run":{}}') as Draft;
  }

  editDraft = (change: (draft: Draft) => Partial<Draft>) => {
    this.draft = { ...this.draft, ...change(this.draft) };
    sessionStorage.setItem(this.path, JSON.stringify(this.draft));
    this.changed();
  };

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

// A recording, an undo or a failed save can outlast the page of its job, so each job keeps its one store.
const stores = new Map<string, JobStore>();

export const unsavedJobs = () => [...stores.values()].filter((store) => store.stored && !store.isSaved);
addEventListener("beforeunload", (event) => unsavedJobs().length > 0 && event.preventDefault());

/** Another `page` can keep its documents the same way, if its routes answer as those of jobs do. */
export function useStoredJob(id: number, page = "jobs") {
  jobChanges.use();
  const store = stores.get(`${page}/${id}`) ?? new JobStore(page, id);
  stores.set(`${page}/${id}`, store);
  const [status, setStatus] = useState<Status>();
  useEffect(() => {
    if (!store.stored || store.isSaved) void store.load();
  }, [store]);
  useEvents<Status>(
    `${store.path}/events`,
    (latest) => {
      setStatus(latest);
      if (store.stored && store.isSaved && latest.revision > store.stored.revision) void store.load();
    },
    "while-visible",
  );
  return { store, status };
}
