export interface Option {
  name: string;
  help: string;
  kind: "text" | "list" | "flag" | "file";
}

/** What the server offers: the command line's commands, by name. */
export type Offered = Record<string, { summary: string; options: Option[] }>;

/** What is typed for each option, whichever view it was typed in. */
export type Typed = Record<string, string>;

/** Each command's tab, and the options that are shown without asking for more. */
export const views: Record<string, { title: string; main: string[] }> = {
  inspect: { title: "Channels", main: ["--rate"] },
  diagnose: { title: "Diagnosis", main: ["--speed", "--sweep", "--critical"] },
  waveform: { title: "Waveform", main: ["--turns"] },
  spectrum: { title: "Spectrum", main: ["--orders", "--top", "--unit", "--amplitude", "--window", "--average"] },
  waterfall: { title: "Waterfall", main: ["--orders", "--top", "--unit", "--against"] },
  orbit: { title: "Orbit", main: ["--mounted", "--rotation", "--speed"] },
  "full-spectrum": { title: "Full spectrum", main: ["--orders", "--top", "--mounted", "--rotation"] },
  centreline: { title: "Centreline", main: ["--mounted", "--rotation", "--clearance", "--rest"] },
  overall: { title: "Overall", main: ["--power", "--support"] },
  vectors: { title: "1X", main: ["--speed"] },
  bode: { title: "Bode", main: ["--after", "--slow-roll"] },
};

export const choices: Record<string, string[]> = {
  "--against": ["time", "speed"],
  "--amplitude": ["peak", "peak-to-peak", "rms"],
  "--average": ["rms", "peak", "synchronous"],
  "--edge": ["rising", "falling"],
  "--rotation": ["cw", "ccw"],
  "--support": ["rigid", "flexible"],
  "--window": ["hann", "flat-top", "hamming", "blackman-harris", "rectangular"],
};

/** These describe the recording or the machine, so they stay as the view changes. */
const shared = new Set(
  "speed sensitivity recorded-unit keyphase edge pulses-per-turn rate mounted rotation angles".split(" ").map((name) => `--${name}`),
);

export const keyOf = (view: string, name: string) => (shared.has(name) ? name : `${view} ${name}`);

export const labelOf = (name: string) => name.charAt(2).toUpperCase() + name.slice(3).replace(/-/g, " ");

/** The server's messages name flags, which the page shows as fields. */
export const inPageWords = (message: string) =>
  message.replace(/--[a-z]+(-[a-z]+)*/g, (name) => `“${labelOf(name)}”`).replace(", given twice", "");

/** The command's arguments, each a list. */
export function argumentsOf(view: string, options: Option[], typed: Typed) {
  const given = options.flatMap(({ name, kind }) => {
    const text = typed[keyOf(view, name)]?.trim();
    return text ? [[name, kind === "list" ? text.split(";").map((item) => item.trim()) : [text]]] : [];
  });
  return Object.fromEntries(given) as Record<string, string[]>;
}

/** A recording's path in the workspace, as people would name it. */
export const nameOf = (path: string) =>
  path
    .replace(/^opened\/files\//, "")
    .replace(/^live\/recordings\//, "Recorded: ")
    .replace(/^jobs\/(\d+)\/(files\/)?/, "Job $1: ");
