// The pool of this thread, made on first use, and whether a run can use it.
import { canBlock, canShareMemory, coreCount, startThread } from "#platform";
import { Pool } from "./pool.js";
import type { StartThread } from "../platform/task-thread.js";

const MOST_WORKERS = 16;

let start = startThread;
/** A task must run on the binary that its script does. */
const pools = new Map<WebAssembly.Module, Pool>();

export function useThreads(borrowed: StartThread): void {
  if (start) throw new Error("This thread has workers already: `borrowWorkers` is for a browser's worker, once");
  start = borrowed;
}

/** Undefined where tasks have to run in turn. */
export function sharedPool(module: WebAssembly.Module, mustBlock: boolean): Pool | undefined {
  if (!start || (mustBlock && !canBlock)) return undefined;
  const pool =
    pools.get(module) ?? new Pool({ start, module, size: Math.min(coreCount(), MOST_WORKERS), canShareMemory });
  pools.set(module, pool);
  return pool;
}
