// A module's runs, newest first.
import type { RunRecord, WorkspaceRun } from "myxo-wasm/lc";
import { Card } from "../components/card";
import { countOf } from "../components/units";
import { isActive, StateBadge } from "./state-badge";

const WHEN = { month: "short", day: "numeric", hour: "numeric", minute: "numeric" } as const;

export const startOf = ({ startedAt }: RunRecord): string => new Date(startedAt).toLocaleString(undefined, WHEN);

/** What tells apart the runs of one minute. */
function detailsOf(run: WorkspaceRun): string {
  const { events, appliedAt } = run.record;
  const iterations = isActive(run) ? 0 : events.filter(({ type }) => type === "iteration").length;
  return [iterations > 0 && countOf(iterations, "iteration"), appliedAt !== undefined && "applied"]
    .filter(Boolean)
    .join(", ");
}

interface Props {
  runs: WorkspaceRun[];
  current: WorkspaceRun;
  onChoose: (id: string) => void;
}

export function History({ runs, current, onChoose }: Props) {
  return (
    <Card flush title="History" class="history">
      <ol>
        {runs.map((run) => (
          <li key={run.record.id}>
            <button
              type="button"
              aria-current={run.record.id === current.record.id}
              onClick={() => onChoose(run.record.id)}
            >
              <span>{startOf(run.record)}</span> <StateBadge state={run.state} /> <small>{detailsOf(run)}</small>
            </button>
          </li>
        ))}
      </ol>
    </Card>
  );
}
