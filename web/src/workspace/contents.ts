import { get, post } from "../api";
import type { Table } from "../form/document";

interface Entry {
  id: number;
  deleted: 0 | 1;
}

/** Something that belongs to a machine. */
interface Record extends Entry {
  machine: number;
  title: string;
  /** Seconds since 1970. */
  changed: number;
}

export interface Contents {
  machines: (Entry & { name: string })[];
  jobs: (Record & { method: string; runs: number; outcome: "" | "answered" | keyof typeof standingTones })[];
  coefficients: Record[];
}

export const loadContents = () => get<Contents>("/api/workspace");

export const addJob = async (machine: string, document: Table) =>
  (await post<{ id: number }>("/api/jobs", { machine, document })).id;

export const dateOf = (seconds: number) =>
  new Date(1000 * seconds).toLocaleDateString(undefined, { dateStyle: "medium" });

/** An exported job keeps only its title to say which machine it is about. */
export const titleFor = (machine: string) => `${machine.trim()}, ${dateOf(Date.now() / 1000)}`;

export const standingTones = { pass: "good", undecided: "warn", fail: "bad" };
