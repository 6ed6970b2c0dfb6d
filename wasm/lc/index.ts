// "myxo-wasm/lc": contracts and flows that drive a model to write code until trusted checks accept it.
export { checkModule, type ModuleToCheck } from "./check-module.js";
export { init } from "../tools-binary.js";
export * from "./projects/index.js";
export { runFlow } from "./run-flow.js";
export type * from "./types.js";
