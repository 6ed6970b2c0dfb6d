// "myxo-wasm/tools": the formatter and the editor analysis.
export { init } from "../engine/tools-binary.js";
export { format, type FormatOptions } from "./format.js";
export { migrate, type MigrateOptions, type Migration } from "./migrate.js";
export { classify, complete, definition, hover, outline } from "./analysis.js";
export { diagnose } from "./diagnose.js";
export type * from "./types.js";
