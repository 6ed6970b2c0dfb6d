// What the package needs of a page or a worker. node.ts has the same exports, and package.json picks one as "#platform".
import type { ModuleLoader } from "../types.js";

export { loadSchemaLibrary, schemaLibrary } from "./browser-schema-library.js";
export { canBlock, canShareMemory, coreCount, startThread } from "./browser-threads.js";
export { fetchBinary as loadBinary } from "./fetch-binary.js";
export { nextTurn } from "./next-turn.js";

export function folderLoader(): ModuleLoader {
  throw new TypeError("The option `dir` works only in Node; pass a `moduleLoader` here");
}
