// "myxo-wasm/tools": the formatter and the editor analysis.
export { init } from "../tools-binary.js";
export { format, type FormatOptions, migrate, type MigrateOptions, type Migration } from "./format.js";
