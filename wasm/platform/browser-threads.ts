// Starts task workers in a browser.
import type { FromWorker, StartThread } from "./task-thread.js";

const isPage = typeof document !== "undefined";

export const canShareMemory: boolean = globalThis.crossOriginIsolated;
export const canBlock: boolean = canShareMemory && !isPage;
export const coreCount = (): number => navigator.hardwareConcurrency;

const startWorker: StartThread = (listener) => {
  // Bundlers find the worker by this exact form.
  const worker = new Worker(new URL("../../worker/tasks/browser.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => listener.onMessage(data);
  worker.onerror = (event: Event) => {
    event.preventDefault();
    // A worker whose file can't be fetched raises a plain Event, with no message.
    listener.onDeath(event instanceof ErrorEvent ? event.message : "its file could not be loaded");
  };
  return { post: (message) => worker.postMessage(message), terminate: () => worker.terminate() };
};

/** A worker has to borrow its workers from the page: see pool/loan.ts. */
export const startThread: StartThread | undefined = isPage ? startWorker : undefined;
