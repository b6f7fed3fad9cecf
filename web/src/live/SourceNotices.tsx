import { linkTo } from "../shell/route";
import { Action } from "../ui/controls";
import { Notice, sentence } from "../ui/Notice";
import { connect } from "./feed";
import { figure } from "./figures";
import type { Frame } from "./types";

export const ToSetup = ({ words = "Set up" }: { words?: string }) => (
  <a class="button" href={linkTo("source")}>
    {words}
  </a>
);

/** What is amiss with a source that is open. One that has failed is in the banner. */
export function SourceNotices({ frame, linksToSetup = true }: { frame: Frame; linksToSetup?: boolean }) {
  const { source, why_no_speed, gaps } = frame;
  const action = linksToSetup && <ToSetup />;
  const warnings = [...(frame.warnings ?? []).map((warning) => warning.message), ...(frame.doubts ?? [])];
  return (
    <>
      {frame.state === "ended" && source && (
        <Notice tone="warn" action={<Action icon="play" onClick={() => connect(source)}>Start again</Action>}>
          The source has come to its end. Nothing is being measured.
        </Notice>
      )}
      {why_no_speed && (
        <Notice tone="warn" action={action}>
          <strong>No speed.</strong> {sentence(why_no_speed)}
        </Notice>
      )}
      {!!gaps && (
        <Notice tone="warn">
          The source has lost {figure(frame.lost_s)} s of samples, in {gaps} {gaps === 1 ? "gap" : "gaps"}. Recordings mark each gap.
        </Notice>
      )}
      {warnings.map((message) => (
        <Notice key={message} tone="warn" action={action}>
          {sentence(message)}
        </Notice>
      ))}
    </>
  );
}
