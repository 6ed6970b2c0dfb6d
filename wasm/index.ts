// The package's main entry point: running Myxo.
export { check, plan } from "./run/check.js";
export { type EngineSource, init, type InitOptions } from "./engine/load.js";
export { formatError, MyxoError, NotPerformed, OutcomeUnknown } from "./base/errors.js";
export { execute } from "./run/execute.js";
export { listMcpTools } from "./mcp/servers.js";
export { borrowWorkers, lendWorkers } from "./tasks/loan.js";
export {
  type Receipt,
  type ReceiptKey,
  type ReceiptOptions,
  seal,
  type Verification,
  verify,
} from "./fence/receipts.js";
export { run, runTests } from "./run/run.js";
export { compile, Script } from "./run/script.js";
export type * from "./types.js";
