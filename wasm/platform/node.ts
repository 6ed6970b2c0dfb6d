// What the package needs of Node. browser.ts has the same exports, and package.json picks one as "#platform".
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import startTaskWorker from "#assets/workers/tasks";
import { fetchBinary } from "./fetch-binary.js";
import type { StartThread } from "./task-thread.js";

export { folderLoader } from "./node-modules.js";
export { patientFetch } from "./node-fetch.js";
export { availableParallelism as coreCount } from "node:os";

// The types are as wide as the browser's, because only this platform is checked against the code that uses them.
export const canShareMemory = true as boolean;
export const canBlock = true as boolean;
export const startThread = startTaskWorker as StartThread | undefined;

export function loadBinary(location: string | URL): Promise<ArrayBuffer | Uint8Array> {
  const url = String(location);
  if (/^(https?|data|blob):/.test(url)) return fetchBinary(location);
  return readFile(url.startsWith("file:") ? new URL(url) : url);
}

/** Ten times as fast as the engine's own SHA-256. A browser has none that answers at once. */
export const digestNatively = ((text) => ({
  bytes: Buffer.byteLength(text),
  sha256: createHash("sha256").update(text).digest("hex"),
})) as ((text: string) => { bytes: number; sha256: string }) | undefined;

/** Lets timers and I/O have their turn. */
export const nextTurn = (): Promise<void> => setImmediate();

export { default as schemaLibrary } from "./node-schema-library.cjs";
export const loadSchemaLibrary = (): Promise<void> => Promise.resolve();
