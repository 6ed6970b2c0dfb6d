// "myxo-wasm/lc": contracts and flows that drive a model to write code until trusted checks accept it.
export { checkModule, type ModuleToCheck } from "./flow/check-module.js";
export { init } from "../engine/tools-binary.js";
export * from "./projects/index.js";
export { runFlow } from "./flow/run-flow.js";
export type * from "./language/types.js";
