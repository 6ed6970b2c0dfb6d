// What the package needs of Node. browser.ts has the same exports, and package.json picks one as "#platform".
import { readFile } from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import { fetchBinary } from "./fetch-binary.js";

export { folderLoader } from "./node-modules.js";
export { canBlock, canShareMemory, coreCount, startThread } from "./node-threads.js";

export function loadBinary(location: string | URL): Promise<ArrayBuffer | Uint8Array> {
  const url = String(location);
  if (/^(https?|data|blob):/.test(url)) return fetchBinary(location);
  return readFile(url.startsWith("file:") ? new URL(url) : url);
}

/** Lets timers and I/O have their turn. */
export const nextTurn = (): Promise<void> => setImmediate();

export { default as schemaLibrary } from "./node-schema-library.cjs";
export const loadSchemaLibrary = (): Promise<void> => Promise.resolve();
