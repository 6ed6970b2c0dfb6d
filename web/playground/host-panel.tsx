// Lists the capabilities that a script may ask this page for, their ceilings, and the limits on a run.
import type { Policy } from "myxo-wasm";
import { CAPABILITIES, HOST_OPTIONS } from "./host";
import { Panel } from "./panel";
import { formatBytes, formatCount, formatDuration } from "./units";

export function HostPanel() {
  const { timeoutMs, maxMemory, maxOutput } = HOST_OPTIONS;
  return (
    <Panel title="Capabilities" class="host" note="All that a script can reach from this page">
      <dl>
        {Object.values(CAPABILITIES).map(({ signature, summary, policy }) => (
          <div key={signature}>
            <dt>
              <code>{signature}</code>
            </dt>
            <dd>
              {summary} {describeCeilings(policy)}
            </dd>
          </div>
        ))}
      </dl>
      <p>
        Declare one with <code>needs</code> to use it. A run gets {formatDuration(timeoutMs)}, {formatBytes(maxMemory)}{" "}
        of memory and {formatBytes(maxOutput)} of output.
      </p>
    </Panel>
  );
}

function describeCeilings({ max, total, perRun }: Policy): string {
  const ceilings = [
    max !== undefined && `${formatCount(max)} a call`,
    total !== undefined && `${formatCount(total)} in total`,
    perRun !== undefined && `${formatCount(perRun)} calls a run`,
  ].filter((ceiling) => ceiling !== false);
  return ceilings.length > 0 ? `This page allows ${ceilings.join(" and ")}.` : "";
}
