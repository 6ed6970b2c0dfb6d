// The public types of "myxo-wasm/lc". Released names keep their meaning, so only ever add to them.
import type { Generation, ModelInfo, Models } from "../../ai/models/types.js";

export type * from "../../ai/models/types.js";
export type { Diagnostic } from "../../types.js";

export interface FolderEntry {
  name: string;
  kind: "file" | "folder" | "other";
}

/** Where a project's files are. Paths are relative, use `/`, and never lead through a symlink. */
export interface Project {
  /** Says which project this is, so that a run is never applied to another. */
  readonly id: string;
  /** Undefined if there is no such file. Rejects for a symlink, for bad UTF-8, and for a file over `maxBytes`. */
  read(path: string, maxBytes: number): Promise<string | undefined>;
  /** Replaces the file atomically, making its folders if need be. */
  write(path: string, text: string): Promise<void>;
  remove(path: string): Promise<void>;
  /** The root is `""`. */
  list(folder: string): Promise<FolderEntry[]>;
}

export type Status = "Pass" | "Fail" | "Unknown";

export interface Candidate {
  /** The declared files that exist, in declared order, by their declared paths. */
  files: { path: string; content: string }[];
  /** The user's test file, for an evaluator that has a `testSuffix`. */
  tests: string | undefined;
}

export interface SyntaxFault {
  message: string;
  line: number;
  column: number;
}

export interface Verdict {
  status: Status;
  message: string;
  /** Of its tests, by which failing candidates are ranked. Each line of `message` after the first is then one failure. */
  passed?: number;
  total?: number;
}

/** A trusted check, which a contract names as `Pass("id")` inside `evaluate "group"`. */
export interface Evaluator {
  group: string;
  id: string;
  /** Evidence is bound to it, so change it whenever a verdict could change. */
  version: string;
  /** Its checks are in the file beside the contract that has the module's name and this ending, such as ".test.js". */
  testSuffix?: string;
  /** The first syntax error in its test file, if there is one. No model could mend that, so a run is refused. */
  checkTests?(tests: string): Promise<SyntaxFault | undefined>;
  /** A failure's message is what a model gets to repair the candidate with. A rejection counts as Unknown. */
  evaluate(candidate: Candidate, context: { signal: AbortSignal }): Promise<Verdict>;
}

/** A module's own files, as they were when its run began. */
export interface Sources {
  spec: string;
  flow: string;
  /** By ending, such as ".test.js". */
  tests: Record<string, string>;
}

export interface GateResult extends Verdict {
  name: string;
  evaluator: string;
  severity: "hard" | "soft";
}

export interface Evidence {
  status: Status;
  candidateHash: string;
  /** Of the `.lcspec` text. */
  specHash: string;
  /** Of the test files, if the contract's evaluators have any. */
  testsHash?: string;
  evaluatorVersion: string;
  gates: GateResult[];
}

/** What a record keeps of a run's course. `ms` is the time since the run began. */
export type RunEvent = { ms: number; line: number; iteration: number } & (
  | { type: "iteration" }
  | { type: "loaded"; model: ModelInfo }
  | { type: "generating"; method: string; file?: string }
  | { type: "generated"; method: string; file?: string; text: string; problem?: string; usage?: Generation["usage"] }
  /** The record of an earlier release has neither the candidate's `files` nor `isBest`. */
  | { type: "evaluated"; evidence: Evidence; files?: Record<string, string>; isBest?: true }
  /** One of the `tries` of a `revise`. */
  | { type: "tried"; file: string; evidence: Evidence }
  /** One of the `tries` of a `define`, against its examples. It has a `problem` unless it met them. */
  | { type: "checked"; file: string; function: string; passed: number; total: number; problem?: string }
  | { type: "checkpoint" }
);

/** What `onEvent` also receives, and no record keeps. */
export type LiveEvent = { ms: number; line: number; iteration: number } & (
  | { type: "statement"; endLine: number }
  | { type: "loading"; model: string; fraction: number }
  | { type: "text"; text: string }
);

export type RunOutcome = "Accepted" | "NeedsReview" | "Unresolved" | "Blocked" | "Cancelled" | "Interrupted";

/** Plain JSON. Users store these, so a released `version` must be read the same way for ever. */
export interface RunRecord {
  version: number;
  id: string;
  /** The project's `id`, and the module's path in it with no extension. */
  project: string;
  module: string;
  sources: Sources;
  /** In milliseconds since 1970. */
  startedAt: number;
  appliedAt?: number;
  /** It came in a zip, so its evidence is not taken on trust. */
  isImported?: boolean;
  /** The folder given to `checkout`, once it has run. The keys of the next two are declared paths, under it. */
  checkout?: string;
  /** Each declared file as the checkout found it; null if it was absent. */
  baseline: Record<string, string | null>;
  /** The candidate. An Unresolved run has its best. */
  files: Record<string, string>;
  events: RunEvent[];
  outcome: RunOutcome;
  reason?: string;
  /** The latest, if it is still fresh. */
  evidence?: Evidence;
}

export interface FlowOptions {
  project: Project;
  /** Its path with no extension, such as "Synthesis/Name/Name". */
  module: string;
  models?: Models;
  /** Besides the built-in ones. */
  evaluators?: readonly Evaluator[];
  /** Runs these, as a restart from a record does, and not what the project has now. */
  sources?: Sources;
  /** By default a random one. */
  id?: string;
  onEvent?: (event: RunEvent | LiveEvent) => void;
  /** Awaited at the start and at each `checkpoint`. The record says Interrupted, which is true if no later one comes. */
  onCheckpoint?: (record: RunRecord) => void | Promise<void>;
  signal?: AbortSignal;
}
