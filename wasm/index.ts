// The package's main entry point: running Myxo.
export { type EngineSource, init } from "./engine.js";
export { formatError, MyxoError, NotPerformed } from "./errors.js";
export { execute } from "./execute.js";
export { run, runTests } from "./run.js";
export { compile, Script } from "./script.js";
export type * from "./types.js";
