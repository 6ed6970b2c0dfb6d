// What the package needs of a page or a worker. node.ts has the same exports, and package.json picks one as "#platform".
import startTaskWorker from "#assets/workers/tasks";
import type { ModuleLoader } from "../types.js";
import type { StartThread } from "./task-thread.js";

export { loadSchemaLibrary, schemaLibrary } from "./browser-schema-library.js";
export { fetchBinary as loadBinary } from "./fetch-binary.js";
export { nextTurn } from "./next-turn.js";

const isPage = typeof document !== "undefined";

/** Some builds of WebKit isolate a page, and still have no shared memory. */
export const canShareMemory: boolean = globalThis.crossOriginIsolated && typeof SharedArrayBuffer !== "undefined";
export const canBlock: boolean = canShareMemory && !isPage;
export const coreCount = (): number => navigator.hardwareConcurrency;

/** A worker has to borrow its workers from the page: see tasks/loan.ts. */
export const startThread: StartThread | undefined = isPage ? startTaskWorker : undefined;

/** A page has no say in how long its browser waits. */
export const patientFetch = (url: URL, init: RequestInit): Promise<Response> => fetch(url, init);

export function folderLoader(): ModuleLoader {
  throw new TypeError("The option `dir` works only in Node; pass a `moduleLoader` here");
}

export const digestNatively = undefined;
