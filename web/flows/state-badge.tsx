// A run's state or a gate's status, as a coloured word.
import type { Status, WorkspaceRun } from "myxo-wasm/lc";
import { Badge } from "../components/badge";
import type { Tone } from "../components/tone";

type State = WorkspaceRun["state"] | Status;

const TONES: Record<State, Tone | undefined> = {
  Accepted: "good",
  Pass: "good",
  Queued: "warn",
  Running: "warn",
  NeedsReview: "warn",
  Unknown: "warn",
  Unresolved: "bad",
  Blocked: "bad",
  Fail: "bad",
  Cancelled: undefined,
  Interrupted: undefined,
};

export const isActive = ({ state }: WorkspaceRun): boolean => state === "Queued" || state === "Running";

export function StateBadge({ state }: { state: State }) {
  return <Badge tone={TONES[state]}>{state === "NeedsReview" ? "Needs review" : state}</Badge>;
}
