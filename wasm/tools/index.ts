// "myxo-wasm/tools": the formatter and the editor analysis.
export { init } from "../tools-binary.js";
