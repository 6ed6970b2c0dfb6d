// Runs one gate in a worker of its own, and kills the worker on every way out.
import { startGate } from "#gate-thread";
import type { GateRequest, Verdict } from "./protocol.js";

/**
 * The sandbox keeps a candidate's limits, but can't interrupt a built-in that never returns. This watchdog is for those.
 * It counts ticks, so a machine that sleeps or stalls loses just one.
 */
const TICK_MS = 1000;
const TICKS_ALLOWED = 10;

export async function runGate(request: GateRequest, signal: AbortSignal): Promise<Verdict> {
  signal.throwIfAborted();
  const cleanups: (() => void)[] = [];

  return new Promise<Verdict>((resolve, reject) => {
    let runningFile: string | undefined;
    let ticks = 0;

    const watchdog = setInterval(() => {
      if (runningFile === undefined || ++ticks <= TICKS_ALLOWED) return;
      resolve({ status: "Fail", message: `${runningFile} ran for too long. Remove the endless or very slow work.` });
    }, TICK_MS);
    cleanups.push(() => clearInterval(watchdog));

    const abort = (): void => reject(signal.reason as Error);
    signal.addEventListener("abort", abort);
    cleanups.push(() => signal.removeEventListener("abort", abort));

    const kill = startGate(request, {
      onMessage(message) {
        if (message.type === "running") runningFile = message.file;
        else resolve(message.verdict);
      },
      onDeath: (reason) => resolve({ status: "Unknown", message: `The gate's worker stopped: ${reason}.` }),
    });
    cleanups.push(kill);
  }).finally(() => {
    for (const cleanup of cleanups) cleanup();
  });
}
