// The package's main entry point: running Myxo.
export { check, plan } from "./check.js";
export { type EngineSource, init } from "./engine.js";
export { formatError, MyxoError, NotPerformed, OutcomeUnknown } from "./errors.js";
export { execute } from "./execute.js";
export { listMcpTools } from "./mcp.js";
export { borrowWorkers, lendWorkers } from "./pool/loan.js";
export { type Receipt, type ReceiptKey, type ReceiptOptions, seal, type Verification, verify } from "./receipts.js";
export { run, runTests } from "./run.js";
export { compile, Script } from "./script.js";
export type * from "./types.js";
