import { put } from "../../api";
import { Action, Card } from "../../ui/controls";
import { Notice } from "../../ui/Notice";
import { useJob } from "../context";
import { Dial, pointAt, rim, viewOf, type View } from "../Dial";
import type { Setup } from "../replies";

function Sensors({ setup, view }: { setup: Setup; view: View }) {
  const angles = [...new Set(setup.sensors.map((sensor) => Math.round(sensor.angle_deg)))];
  return (
    <>
      {angles.map((angle) => {
        const names = setup.sensors
          .filter((sensor) => Math.round(sensor.angle_deg) === angle)
          .map((sensor) => sensor.name);
        const words = names.join(", ");
        return (
          <g key={angle} class="sensor">
            <path d={`M-8 ${-rim - 68}h16v14l-8 10l-8 -10z`} transform={`rotate(${view.turns * angle})`} />
            <line y1={-9} y2={-rim} transform={`rotate(${view.turns * angle})`} />
            <text {...pointAt(rim - 44, view.turns * angle)}>
              {words.length > 11 ? `${names.length > 1 ? `${names.length} sensors` : `${words.slice(0, 10)}…`}` : words}
            </text>
          </g>
        );
      })}
    </>
  );
}

export function GeometryStep() {
  const { path, document, setup, refresh, isSaved } = useJob();
  if (!setup.value)
    return <Notice tone="info">There is nothing to confirm until the earlier steps are complete.</Notice>;
  const { geometry, is_confirmed, zero_deg } = setup.value;
  const view = viewOf(document);
  const confirm = async () => {
    await put(`${path}/confirmed`, geometry);
    refresh();
  };
  return (
    <div class="columns">
      <Card title="Check each line at the machine">
        <p class="muted">
          This method takes these on trust. If one is wrong the fit still looks perfect, and the weight goes in the
          wrong place.
        </p>
        <ul class="checklist">
          {geometry.map((line, i) => (
            <li key={i}>{line}</li>
          ))}
        </ul>
        {is_confirmed ? (
          <Notice tone="good">Confirmed. You will be asked again if any line changes.</Notice>
        ) : (
          <Action class="primary" icon="check" disabled={setup.busy || !isSaved} onClick={confirm}>
            I have checked these
          </Action>
        )}
      </Card>
      <Card>
        <Dial
          view={view}
          zero={view.turns * (zero_deg ?? 0)}
          label="The sensors and the zero mark at the key-phase edge"
        >
          <Sensors setup={setup.value} view={view} />
        </Dial>
        <p class="caption">
          The rotor at the instant of the tach's pulse. Each sensor reads positive along its line, outwards.
        </p>
      </Card>
    </div>
  );
}
