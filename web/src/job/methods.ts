import { textOf, type Table } from "../form/document";
import type { Key } from "../form/fields";

export interface Method {
  name: string;
  title: string;
  summary: string;
  needs: string[];
  /** Of the machine, before the check run. */
  starts: (planes: number) => number;
  takesTrials?: boolean;
  usesModel?: boolean;
  /** Its runs pass through a range of speeds. */
  sweeps?: boolean;
  usesModes?: boolean;
  /** Places are from the top of the job. */
  options?: Key[];
}

const tach = "A tach, once a turn";
const model = "The rotor's sizes and masses";

const priorKeys: Key[] = [
  {
    key: ["one_run", "prior"],
    label: "Treat the rotor as",
    choices: ["rigid", "flexible"],
    otherwise: "auto (default)",
  },
  { key: ["one_run", "bending_error"], label: "Error of its bending", example: "10 %" },
];

const modeKeys: Key[] = [
  { key: ["modes", "from"], label: "Criticals and damping from", choices: ["bode", "model"], otherwise: "default" },
  { key: ["modes", "count"], label: "Modes to balance", example: "2" },
];

const influence: Method = {
  name: "influence",
  title: "Trial weights",
  summary: "Measures what a weight does in each plane. The surest way, as it trusts no drawing.",
  needs: [tach, "A trial weight that you can fit"],
  starts: (planes) => planes + 1,
  takesTrials: true,
};

export const methods: Method[] = [
  influence,
  {
    name: "run-up",
    title: "One run-up",
    summary: "Fits a model to one run-up or coast-down through the critical speeds. No trial weights.",
    needs: [tach, model, "Calibrated sensors, in known directions"],
    starts: () => 1,
    usesModel: true,
    sweeps: true,
  },
  {
    name: "one-run",
    title: "One steady run",
    summary: "Works from the bearing forces and the shaft's motion at one speed. No trial weights.",
    needs: [tach, model, "A force sensor under each bearing, and probes"],
    starts: () => 1,
    usesModel: true,
    options: priorKeys,
  },
  {
    name: "history",
    title: "From sister machines",
    summary: "Learns from finished jobs on machines of the same build. No trial weights and no model.",
    needs: [tach, "Finished jobs, best ten or more, with the same sensors and planes"],
    starts: () => 1,
  },
  {
    name: "amplitude-only",
    title: "Without phase",
    summary: "Moves one trial weight to three or more places, for when no tach can be fitted.",
    needs: ["Only a vibration meter", "A trial weight that you can fit"],
    starts: (planes) => 3 * planes + 1,
    takesTrials: true,
  },
  {
    name: "modal",
    title: "Modal",
    summary: "Balances each mode with a set of weights that leaves the other modes alone.",
    needs: [tach, model, "A run through the critical speeds"],
    starts: () => 1,
    usesModel: true,
    sweeps: true,
    usesModes: true,
    options: [
      ...modeKeys,
      { key: ["modes", "planes"], label: "Planes for N modes", choices: ["N", "N+2"], otherwise: "default" },
    ],
  },
  {
    name: "tcbm",
    title: "Transient (TCBM)",
    summary: "Identifies the unbalance force during one run-up, as published. “One run-up” is more accurate.",
    needs: [tach, model, "Displacement probes, in known directions"],
    starts: () => 1,
    usesModel: true,
    sweeps: true,
    usesModes: true,
    options: modeKeys,
  },
  {
    name: "udl",
    title: "Neural network",
    summary: "Trains a network on one steady run. It reaches the answer of “One steady run”, more slowly.",
    needs: [tach, model, "A force sensor under each bearing, and probes"],
    starts: () => 1,
    usesModel: true,
    options: [
      ...priorKeys,
      { key: ["udl", "epochs"], label: "Epochs" },
      { key: ["udl", "filters"], label: "Filters", kind: "list", example: "128; 64" },
      { key: ["udl", "seed"], label: "Seed" },
      { key: ["udl", "threads"], label: "Threads", choices: ["1", "2"] },
    ],
  },
];

/** Files may spell a name in any case, and with spaces or underscores. */
export const spelt = (word: string) => word.toLowerCase().replace(/[ _]/g, "-");

export const methodNamed = (name: string) => methods.find((method) => method.name === spelt(name)) ?? influence;

export const methodOf = (job: Table) => methodNamed(textOf(job.method));
