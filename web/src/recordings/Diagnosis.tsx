import { Notice, sentence } from "../ui/Notice";
import { inPageWords } from "./views";

const tones = {
  likely: "good",
  possible: "warn",
  unlikely: "bad",
  supports: "good",
  unknown: "",
  doubts: "warn",
  contradicts: "bad",
} as const;

type Likelihood = "likely" | "possible" | "unlikely";

/** What `heavyspot diagnose --json` prints. */
export interface Verdict {
  unbalance: Likelihood;
  summary: string;
  advice: string[];
  channels: {
    name: string;
    unbalance: Likelihood;
    summary: string;
    evidence: { test: string; weight: keyof typeof tones; finding: string }[];
  }[];
}

export const Diagnosis = ({ verdict }: { verdict: Verdict }) => (
  <>
    <Notice tone={tones[verdict.unbalance]}>
      <b>{verdict.summary}</b>
      <ul class="advice">
        {verdict.advice.map((line) => (
          <li key={line}>{inPageWords(line)}</li>
        ))}
      </ul>
    </Notice>
    <div class="columns">
      {verdict.channels.map((channel, i) => (
        <section key={i} class="stack tight" aria-label={channel.name}>
          <div class="row">
            <h3>{channel.name}</h3>
            <span class={`badge ${tones[channel.unbalance]}`}>unbalance is {channel.unbalance}</span>
          </div>
          <span class="muted small">{channel.summary}</span>
          <table>
            <tbody>
              {channel.evidence.map((sign) => (
                <tr key={sign.test}>
                  <td>
                    <span class={`badge ${tones[sign.weight]}`}>{sign.weight}</span>
                  </td>
                  <td>{sentence(sign.finding)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      ))}
    </div>
  </>
);
