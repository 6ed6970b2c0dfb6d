// The public types of `write` and `fix`. Released names keep their meaning, so only ever add to them.
import type { Message, Model, ReadingProgress } from "../models/types.js";
import type { Call, Diagnostic, Options } from "../../types.js";

/** Judges a script that has passed `check`. It gives what is wrong, for the model to read, or undefined. */
export type TestScript = (
  source: string,
  context: { signal: AbortSignal },
) => string | undefined | Promise<string | undefined>;

/** `full` is the whole specification. `short` is a core, with the examples and builtins nearest to the task. */
export type PromptSize = "short" | "full";

/** The options that the script will run with, and how to write it. */
export interface WriteOptions extends Omit<Options, "tests"> {
  model: Model;
  /** Decodes under `grammarFor`. By default, on for Myxo if the model supports it. */
  grammar?: boolean;
  /** By default, `short` if the model `isSmall`. */
  prompt?: PromptSize;
  /** How many attempts may follow the first. */
  maxRepairs?: number;
  /** Of each reply. */
  maxTokens?: number;
  temperature?: number;
  /** Myxo `test` blocks or Python `assert`s, which run after the script; or a function. `""` only requires the script to run to its end. */
  tests?: string | TestScript;
  /** By name, what answers for a capability while Myxo `tests` run. */
  standIns?: Record<string, Call>;
  onEvent?: (event: WriteEvent) => void;
}

export interface Problem {
  kind: "truncated" | "empty" | "syntax" | "check" | "unchanged" | "test" | "dry-run";
  /** What the model is told. */
  message: string;
}

export interface WriteUsage {
  promptTokens: number;
  completionTokens: number;
  /** The time that the model took. */
  ms: number;
}

export interface Attempt {
  /** All that the model said, and the script in it, as Myxo. */
  reply: string;
  source: string;
  /** What `check` found. Warnings alone are no problem. */
  diagnostics: Diagnostic[];
  problem: Problem | null;
  usage: WriteUsage;
}

/** `index` is the attempt's, from 0. */
export type WriteEvent = { index: number } & (
  | { type: "attempt"; messages: Message[] }
  | { type: "reading"; progress: ReadingProgress }
  | { type: "text"; text: string }
  | { type: "judged"; attempt: Attempt }
);

export interface Written {
  /** Whether `source` passed `check` and the tests. */
  ok: boolean;
  /** The last attempt's script; or if none passed its dry run, that of the first which failed nothing else. */
  source: string;
  attempts: Attempt[];
  /** Of all the attempts. */
  usage: WriteUsage;
}
