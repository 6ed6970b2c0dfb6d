// What passes between the gateway's main thread, which has the servers, and the workers, which run the scripts.
import type { Language, Value } from "../../wasm/types.js";
import type { Grants } from "./catalogue.js";
import type { Config } from "./config.js";

export interface WorkerSetup extends Pick<Config, "store" | "account" | "limits"> {
  /** The worker adds to it whenever its event loop turns. */
  pulse: Int32Array;
}

export const PULSE_MS = 250;

export interface Job {
  /** A `run` is checked first, and a `resume` is not. */
  kind: "check" | "run" | "resume";
  source: string;
  language: Language;
  runId?: string;
  grants: Grants;
}

/** What the model is told. */
export interface Reply {
  text: string;
  isError: boolean;
  /** If the run waits for a person. */
  pausedRun?: string;
}

export interface Failure {
  name: string;
  message: string;
}

export type ToWorker =
  | { type: "job"; id: number; job: Job }
  | { type: "cancel"; id: number }
  | { type: "answer"; id: number; result?: unknown; failure?: Failure };

export type FromWorker =
  | { type: "call"; id: number; job: number; name: string; args: Record<string, Value>; callId: string }
  | { type: "abandon"; id: number }
  | { type: "reply"; id: number; reply: Reply };
