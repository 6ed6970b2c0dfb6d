// What the Python runner and its worker say to each other.
import type { Globals, Tool } from "../tasks/task.js";

/** Where Pyodide's files are: URLs in a browser, and paths in Node, but for the two modules. */
export interface PyodideFiles {
  loader: string;
  glue: string;
  /** Ends where "pyodide.asm.wasm" can be added. */
  index: string;
  stdlib: string;
  lock: string;
}

/** What is expected never goes in, so a reply that tampers with its own report gains nothing. */
export interface PythonJob {
  source: string;
  globals: Globals;
  tools: Tool[];
  /** Statements to run after the source, and then an expression for the value. */
  setUp: string[];
  call: string;
}

export type ToPython = { type: "start"; files: PyodideFiles } | { type: "run"; job: PythonJob };

export type FromPython =
  | { type: "ready" }
  /** JSON that the reply could have written. */
  | { type: "report"; json: string }
  /** The interpreter can't be used again. */
  | { type: "stopped"; reason: string };

export interface PythonThread {
  post(message: ToPython): void;
  kill(): void;
}

export type StartPython = (onMessage: (message: FromPython) => void) => PythonThread;
