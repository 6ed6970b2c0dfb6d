// What the page and its analysis worker say to each other. Each question has a port of its own.
import type { Diagnostic, Module, Options, Plan, Position, ScriptError } from "myxo-wasm";
import type { Completions, Hover, Range, Token } from "myxo-wasm/tools";

export interface Answers {
  classify: Token[];
  complete: Completions;
  hover: Hover | undefined;
  definition: Range | undefined;
  format: string;
  check: Diagnostic[];
  plan: Plan;
  bytecode: string;
}

export interface Question {
  topic: keyof Answers;
  source: string;
  position: Position;
  /** With no functions in it. */
  options: Options;
  /** Whether the page answers `load`, with a `Loaded`. */
  loadsModules: boolean;
}

export type FromAnalysis =
  | { type: "load"; path: string }
  | { type: "answer"; answer: Answers[keyof Answers] }
  /** `error` is there if the fault is the script's. */
  | { type: "failure"; message: string; error?: ScriptError };

export interface Loaded {
  path: string;
  module: Module | undefined;
}
