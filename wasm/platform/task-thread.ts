// What the pool and its workers say to each other. A worker has one order at a time, and gives each exactly one reply.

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

/** A worker of any platform. It never keeps its process alive. */
export interface Thread {
  post(message: ToWorker): void;
  terminate(): void;
}

export interface ThreadListener {
  onMessage(message: FromWorker): void;
  /** May come more than once, or after `terminate`. */
  onDeath(reason: string): void;
}

export type StartThread = (listener: ThreadListener) => Thread;
