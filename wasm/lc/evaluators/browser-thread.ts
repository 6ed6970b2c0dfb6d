// Starts a gate worker in a browser. package.json picks this file or node-thread.ts as "#gate-thread".
import type { FromGate, StartGate } from "./protocol.js";

export const startGate: StartGate = (request, { onMessage, onDeath }) => {
  // Bundlers find the worker by this exact form.
  const worker = new Worker(new URL("../../../worker/lc/browser.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<FromGate>) => onMessage(data);
  worker.onerror = (event: Event) => {
    event.preventDefault();
    // A worker whose file can't be fetched raises a plain Event, with no message.
    onDeath(event instanceof ErrorEvent ? event.message : "its file could not be loaded");
  };
  worker.postMessage(request);
  return () => worker.terminate();
};
