import type { ComponentChildren } from "preact";
import type { Loaded, Place, Warning } from "../api";
import { linkTo } from "../shell/route";
import { Notice, sentence, type Tone } from "../ui/Notice";
import { useJob } from "./context";

export const stepTitles = {
  machine: "Machine",
  method: "Method",
  rotor: "Rotor",
  layout: "Sensors and planes",
  geometry: "Geometry",
  runs: "Runs",
  weights: "Weights",
  result: "Result",
};

export type StepName = keyof typeof stepTitles;

const stepOfKey: Record<string, StepName> = {
  title: "machine",
  conventions: "machine",
  rotor: "rotor",
  sensor: "layout",
  plane: "layout",
  keyphase: "layout",
  rate: "layout",
  run: "runs",
  solve: "weights",
  verdict: "result",
  machine: "result",
};

const stepOfCode: Record<string, StepName> = {
  "geometry-unconfirmed": "geometry",
  "model-mismatch": "rotor",
  "poor-fit": "rotor",
  "housing-not-modelled": "rotor",
  "convention-mirrored": "machine",
  "model-unchecked": "method",
  "unlike-history": "method",
  "past-job-unused": "method",
  "history-disagrees": "method",
  "verdict-incomplete": "result",
  "limit-exceeded": "weights",
  "limit-unreachable": "weights",
  "mass-limited": "layout",
  "placement-short": "layout",
  "placement-unproven": "layout",
  "pieces-opposed": "layout",
  "planes-not-independent": "layout",
  "no-force-sensor": "layout",
  "sensor-not-used": "layout",
  "sensor-reversed": "layout",
  "setup-corrected": "layout",
};

type Message = Warning & { at: Place };

/** Where something can be done about an error or a warning. */
export function stepFor({ code, message, at }: Message): StepName {
  if (at.length > 0) return stepOfKey[String(at[0])] ?? "method";
  const byCode = stepOfCode[code];
  if (byCode) return byCode;
  if (message.includes("[conventions]")) return "machine";
  if (/^(sensor|plane) '|\[keyphase\]/.test(message)) return "layout";
  if (message.includes("rotor.toml")) return "rotor";
  if (/^history|history\/\d+\/job\.toml/.test(message)) return "method";
  if (/objective|robust|least-weight|worst-case/.test(message)) return "weights";
  return message.startsWith('method "') ? "method" : "runs";
}

/** A message, with a way to the step that can mend it if that is not `here`. */
export function Advice({ message, tone, here }: { message: Message; tone: Tone; here: StepName }) {
  const step = stepFor(message);
  const link = (
    <a class="button" href={linkTo("jobs", useJob().id, step)}>
      Go to {stepTitles[step]}
    </a>
  );
  const [part, index] = message.at.slice(message.at[0] === "rotor" ? 1 : 0);
  return (
    <Notice tone={tone} action={step !== here && !["disk-full", "offline", "internal"].includes(message.code) && link}>
      {sentence((typeof index === "number" ? `${part} ${index + 1}: ` : "") + message.message)}
    </Notice>
  );
}

export const Warnings = ({ warnings, here }: { warnings: Message[]; here: StepName }) => (
  <>
    {warnings.map((warning, i) => (
      <Advice key={i} message={warning} tone="warn" here={here} />
    ))}
  </>
);

export function Working() {
  const { status } = useJob();
  const isCounted = status && status.stage !== "" && status.share < 1;
  return (
    <div class="card stack tight" role="status">
      <span class="muted">{isCounted ? sentence(status.stage) : "Working it out."}</span>
      {isCounted ? <progress value={status.share} /> : <progress />}
    </div>
  );
}

/** Shows a reply only while it is the one for the job on screen: stale weights could be fitted. */
export function Fresh<T>({
  reply,
  here,
  children,
}: {
  reply: Loaded<T>;
  here: StepName;
  children: (value: T) => ComponentChildren;
}) {
  if (reply.busy) return <Working />;
  if (reply.refusal) return <Advice message={reply.refusal} tone="bad" here={here} />;
  return <>{reply.value && children(reply.value)}</>;
}
