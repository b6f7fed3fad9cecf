import type { ComponentChildren } from "preact";
import { Icon } from "./Icon";

export type Tone = "info" | "good" | "warn" | "bad";

const icons = { info: "info", good: "check", warn: "warning", bad: "warning" } as const;

/** The server's messages start in lower case and have no full stop. */
export const sentence = (message: string) =>
  message.charAt(0).toUpperCase() + message.slice(1).replace(/[^.?]$/, "$&.");

export function Notice({
  tone,
  action,
  children,
}: {
  tone: Tone;
  action?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      <Icon name={icons[tone]} />
      <div class="grow">{children}</div>
      {action}
    </div>
  );
}
