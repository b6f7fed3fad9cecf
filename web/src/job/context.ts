import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { get, upload, useLoad, type Loaded, type Place } from "../api";
import type { Table, Value } from "../form/document";
import type { Setup } from "./replies";
import type { Draft, Status } from "./useStoredJob";

export interface OpenJob {
  id: number;
  /** Of the job on the server. */
  path: string;
  machine: string;
  document: Table;
  edit: (change: (document: Table) => Table) => void;
  set: (place: Place, value: Value | undefined) => void;
  /** Changes whenever the server's replies may. */
  version: string;
  isSaved: boolean;
  /** Rejects if an edit cannot be saved. */
  saved: () => Promise<void>;
  refresh: () => void;
  status?: Status;
  setup: Loaded<Setup>;
  draft: Draft;
  editDraft: (change: (draft: Draft) => Partial<Draft>) => void;
  /** The run that is being prepared. */
  nextRun: Table;
  setNextRun: (change: (run: Table) => Table) => void;
}

export const JobContext = createContext<OpenJob | null>(null);

export const useJob = () => useContext(JobContext)!;

/** What the server says of the job as it is saved. It is busy until that is also the job on screen. */
export function useReply<T>(name: string): Loaded<T> {
  const { path, version, isSaved } = useJob();
  const loaded = useLoad(() => get<T>(`${path}/${name}`), [path, name, version]);
  return { ...loaded, busy: loaded.busy || !isSaved };
}

/** Returns the name by which the job can name the file. */
export async function uploadTo(path: string, file: File, onProgress?: (share: number) => void) {
  const name = encodeURIComponent(file.webkitRelativePath || file.name);
  return (await upload<{ name: string }>(`${path}/files?name=${name}`, file, onProgress)).name;
}
