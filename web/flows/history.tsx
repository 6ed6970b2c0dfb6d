// A module's runs, newest first.
import type { RunRecord, WorkspaceRun } from "myxo-wasm/lc";
import { Card } from "../components/card";
import { StateBadge } from "./state-badge";

const WHEN = { month: "short", day: "numeric", hour: "numeric", minute: "numeric" } as const;

export const startOf = ({ startedAt }: RunRecord): string => new Date(startedAt).toLocaleString(undefined, WHEN);

interface Props {
  runs: WorkspaceRun[];
  current: WorkspaceRun;
  onChoose: (id: string) => void;
}

export function History({ runs, current, onChoose }: Props) {
  return (
    <Card flush title="History" class="history">
      <ol>
        {runs.map(({ state, record }) => (
          <li key={record.id}>
            <button type="button" aria-current={record.id === current.record.id} onClick={() => onChoose(record.id)}>
              <span>{startOf(record)}</span> <StateBadge state={state} />{" "}
              {record.appliedAt !== undefined && <small>Applied</small>}
            </button>
          </li>
        ))}
      </ol>
    </Card>
  );
}
