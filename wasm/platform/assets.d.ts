// The package's own files and workers. tools/build/assets.mjs writes each in two forms, and package.json picks one.

declare module "#assets/files/*" {
  /** Where the file is, or its bytes. */
  export default function file(): URL | Uint8Array<ArrayBuffer>;
}

declare module "#assets/workers/*" {
  export default function startWorker(
    listener: import("./worker.js").WorkerListener<never>,
  ): import("./worker.js").StartedWorker;
}
