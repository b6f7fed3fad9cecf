import { angle, figure, whole } from "./figures";
import type { Channel, Frame } from "./types";

function Reading({ channel, isAlarmed }: { channel: Channel; isAlarmed: boolean }) {
  const { name, alarm, overall } = channel;
  return (
    <>
      <span class="name">
        {name} {channel.clipped && <span class="badge warn">clipped</span>} {isAlarmed && <span class="badge bad">alarm</span>}
      </span>
      {channel.is_keyphase ? (
        <span class="value">
          {whole(channel.rpm)} <small>rpm</small>
        </span>
      ) : (
        <span class="value">
          <span>
            {figure(channel.amplitude)} <small>{channel.amplitude_unit}</small>
          </span>
          <span>{angle(channel.phase_deg)}</span>
        </span>
      )}
      <span class="muted small">{channel.is_keyphase ? "key-phase" : `overall ${figure(overall)}${alarm === null ? "" : ` of ${figure(alarm)}`}`}</span>
      {alarm !== null && <meter aria-label={`${name} against its alarm`} min={0} max={alarm} low={0.8 * alarm} high={0.99 * alarm} optimum={0} value={overall ?? 0} />}
    </>
  );
}

/** The speed, and a tile of 1X amplitude and phase for each channel. With `onChoose` the tiles are buttons. */
export function Readings({ frame, chosen, onChoose }: { frame: Frame; chosen?: number; onChoose?: (channel: number) => void }) {
  const reference = frame.channels.findIndex((channel) => channel.is_keyphase);
  const alarmOn = (kind: string, name: string) => frame.alarms.some((alarm) => alarm.active && alarm.kind === kind && alarm.channel === name);
  return (
    <div class={`live-readings ${frame.channels.length > 9 ? "many" : ""}`}>
      <div class={`tile speed ${alarmOn("overspeed", "") ? "bad" : ""}`} role="group" aria-label="Speed">
        <span class="name">Speed</span>
        <span class="value">
          {whole(frame.rpm)} <small>rpm</small>
        </span>
      </div>
      {frame.channels.map((channel, i) => {
        const isAlarmed = alarmOn("vibration", channel.name);
        const look = { key: i, class: `tile ${isAlarmed ? "bad" : ""}`, "aria-label": `Channel ${channel.name}` };
        const reading = <Reading channel={channel} isAlarmed={isAlarmed} />;
        if (i === reference) return null;
        return onChoose ? <button {...look} type="button" aria-pressed={i === chosen} onClick={() => onChoose(i)}>{reading}</button> : <div {...look} role="group">{reading}</div>;
      })}
    </div>
  );
}
