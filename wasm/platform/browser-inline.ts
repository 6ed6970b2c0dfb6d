// Makes a file or a worker of text that is inside the bundle, in a browser. node-inline.ts has the same exports.
import { listenTo, type StartedWorker, type WorkerListener } from "./worker.js";

export const bytesOf = (base64: string): Uint8Array => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));

export function workerOf(source: string): (listener: WorkerListener<unknown>) => StartedWorker {
  let url: string | undefined;
  return (listener) => {
    url ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    return listenTo(new Worker(url), listener);
  };
}
