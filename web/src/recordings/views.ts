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
  inspect: { title: "Channels", main: ["--rate", "--group", "--variable", "--sheet", "--from", "--to"] },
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
  "--time-unit": ["s", "ms", "us", "ns"],
  "--window": ["hann", "flat-top", "hamming", "blackman-harris", "rectangular"],
};

/** These describe the machine. Like those that say how to read the file, they stay as the view changes. */
const ofMachine = "speed sensitivity recorded-unit keyphase edge pulses-per-turn mounted rotation angles".split(" ");

export function keyOf(offered: Offered, view: string, name: string) {
  const isShared = ofMachine.includes(name.slice(2)) || offered.inspect?.options.some((option) => option.name === name);
  return isShared ? name : `${view} ${name}`;
}

export const labelOf = (name: string) => name.charAt(2).toUpperCase() + name.slice(3).replace(/-/g, " ");

/** A command's summary without its verb. */
export const headingOf = (summary: string) => summary.replace(/^\w+ (.)/, (_, first: string) => first.toUpperCase());

/** The server's messages name flags, which the page shows as fields. */
export const inPageWords = (message: string) =>
  message.replace(/--[a-z]+(-[a-z]+)*/g, (name) => `“${labelOf(name)}”`).replace(", given twice", "");

/** The command's arguments, each a list. */
export function argumentsOf(offered: Offered, view: string, typed: Typed) {
  const given = (offered[view]?.options ?? []).flatMap(({ name, kind }) => {
    const text = typed[keyOf(offered, view, name)]?.trim();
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
