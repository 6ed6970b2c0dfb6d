// A plan: the most that a script could do on this host, known before it runs, and where its `needs` is off.
import type { Bound, CapabilityBound, Plan } from "myxo-wasm";
import { clip } from "../../worker/playground/preview";
import { Prose } from "../components/prose";
import { TableHead } from "../components/table-head";
import { formatCount } from "../components/units";
import { Panel } from "./panel";

const FINDINGS = {
  undeclared: "Used but not declared, so it would be refused",
  ungranted: "Declared, but this host does not grant it",
  unused: "Declared but not used in this file",
  unsafe: "Unsafe",
} as const;

const FLOW_OUTCOMES = {
  accepted: "which accepts it",
  asks: "and you would be asked",
  refused: "which would be refused",
};

/** A script chooses how many names it declares. */
const LONGEST_LIST = 400;

export function PlanPanel({ plan }: { plan: Plan }) {
  const bounds = Object.entries(plan.bounds);
  const findings = Object.entries(FINDINGS)
    .map(([key, finding]) => ({ finding, names: plan[key as keyof typeof FINDINGS] }))
    .filter(({ names }) => names.length > 0);
  return (
    <Panel title="Plan" class="plan" note="The most that any run could do, known without running">
      {bounds.length > 0 ? <Bounds bounds={bounds} /> : <p class="empty">The script can call no capability.</p>}
      {findings.length > 0 && (
        <ul class="findings">
          {findings.map(({ finding, names }) => (
            <li key={finding}>
              {finding}: <code>{clip(names.join(", "), LONGEST_LIST)}</code>
            </li>
          ))}
        </ul>
      )}
      {plan.flows && (
        <ul class="findings">
          {plan.flows.map(({ label, from, to, outcome }) => (
            <li key={`${label} ${to}`}>
              <Prose text={`“${label}”, from ${from.join(", ")}, could reach \`${to}\`, ${FLOW_OUTCOMES[outcome]}`} />
            </li>
          ))}
        </ul>
      )}
      {plan.blindSpots.length > 0 && (
        <p class="aside">
          The figures hold whatever the script does, but names may have been missed.{" "}
          <Prose text={plan.blindSpots.join(" ")} />
        </p>
      )}
    </Panel>
  );
}

function Bounds({ bounds }: { bounds: [string, CapabilityBound][] }) {
  const notes = bounds.flatMap(([name, bound]) => bound.notes.map((note) => `\`${name}\`: ${note}`));
  return (
    <>
      <table class="table">
        <TableHead columns={["Capability", "Most calls", "Most spent", "If failed calls paid too"]} />
        <tbody>
          {bounds.map(([name, { calls, value, worstValue }]) => (
            <tr key={name}>
              <th scope="row">
                <code>{name}</code>
              </th>
              <BoundCell bound={calls} />
              <BoundCell bound={value} />
              <BoundCell bound={worstValue} />
            </tr>
          ))}
        </tbody>
      </table>
      {notes.length > 0 && (
        <details>
          <summary>Why some have no limit</summary>
          {notes.map((note) => (
            <p key={note} class="aside">
              <Prose text={note} />
            </p>
          ))}
        </details>
      )}
    </>
  );
}

function BoundCell({ bound }: { bound: Bound }) {
  return bound === "unbounded" ? <td class="unbounded">no limit</td> : <td class="bounded">{formatCount(bound)}</td>;
}
