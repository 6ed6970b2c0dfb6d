// What the pool and its workers say to each other. A worker has one order at a time, and gives each exactly one reply.
import type { StartedWorker, WorkerListener } from "./worker.js";

export type ToWorker =
  /** The first order. With `shared`, everything but orders goes through memory, which a blocked thread can read. */
  | { type: "setUp"; module: WebAssembly.Module; shared: SharedMemory | undefined }
  /** The time is relative, because each thread has its own clock. */
  | { type: "task"; request: Uint8Array; msLeft: number }
  /** Not an order: it hurries the reply to the last one. */
  | { type: "cancel" };

export type FromWorker =
  | { type: "reply"; reply: Reply }
  /** The task is still running. */
  | { type: "beat" }
  /** There is something in the mailbox. */
  | { type: "ring" };

/** A task's result, or no bytes after a set-up. A string is why the worker can't go on. */
export type Reply = Uint8Array | string;

/** See mailbox.ts. */
export interface SharedMemory {
  bell: SharedArrayBuffer;
  mailbox: SharedArrayBuffer;
}

export type Thread = StartedWorker<ToWorker>;
export type ThreadListener = WorkerListener<FromWorker>;
export type StartThread = (listener: ThreadListener) => Thread;
