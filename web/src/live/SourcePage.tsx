import { useState } from "preact/hooks";
import { post } from "../api";
import { Action } from "../ui/controls";
import { ChannelSetup } from "./ChannelSetup";
import { useLive } from "./feed";
import { LoopbackCard } from "./LoopbackCard";
import { SourceNotices } from "./SourceNotices";
import { SourcePicker } from "./SourcePicker";
import { StateBadge } from "./StateBadge";

export function SourcePage() {
  const status = useLive();
  const [isChoosing, setChoosing] = useState(false);
  if (!status) return null;
  if (!status.source || isChoosing) {
    return (
      <div class="stack">
        <div class="row">
          <h1 class="grow">Choose a source</h1>
          {status.source && <Action icon="back" onClick={() => setChoosing(false)}>Keep the present one</Action>}
        </div>
        <SourcePicker onConnected={() => setChoosing(false)} />
      </div>
    );
  }
  return (
    <div class="stack">
      <div class="row">
        <h1>{status.title}</h1>
        <StateBadge frame={status} />
        <span class="grow muted small">{status.rate_hz && `${+status.rate_hz.toFixed(2)} Hz`}</span>
        <Action onClick={() => setChoosing(true)}>Change source</Action>
        <Action onClick={() => post("/api/live/disconnect")}>Disconnect</Action>
      </div>
      <ChannelSetup key={status.source} status={status} />
      <SourceNotices frame={status} linksToSetup={false} />
      {status.source.startsWith("audio") && <LoopbackCard isDone={status.channels.every((channel) => !channel.lacks_loopback)} />}
    </div>
  );
}
