// "myxo-wasm/tools": the formatter and the editor analysis.
export { init } from "../tools-binary.js";
export { format, type FormatOptions, migrate, type MigrateOptions, type Migration } from "./format.js";
export { classify, complete, definition, hover, outline } from "./analysis.js";
export type * from "./types.js";
