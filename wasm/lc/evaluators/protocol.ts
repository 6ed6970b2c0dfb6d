// What the evaluators and the gate worker say to each other. A worker serves one request and is then thrown away.
import type { Candidate, Verdict } from "../language/types.js";

export type GateId = "calculator-arithmetic-v1" | "calculator-ui-v1" | "js-tests-v1";

export type { Verdict };

/** With `tracedFrom`, its one script is a traced copy of that text. */
export type GateCandidate = Candidate & { tracedFrom?: string };

export interface GateRequest {
  gate: GateId;
  candidate: GateCandidate;
  /** Compiled once, for all the workers. */
  quickJs: WebAssembly.Module;
}

export type FromGate =
  /** Start-up is over, and code from `file` is about to run. */
  { type: "running"; file: string } | { type: "verdict"; verdict: Verdict };
