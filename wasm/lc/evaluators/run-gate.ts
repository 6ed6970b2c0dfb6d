// Runs one gate in a worker of its own, and kills the worker on every way out.
import { compile } from "../../engine/binary.js";
import type { FromGate, GateCandidate, GateId, GateRequest, Verdict } from "./protocol.js";

/**
 * The sandbox keeps a candidate's limits, but can't interrupt a built-in that never returns. This watchdog is for those.
 * It counts ticks, so a machine that sleeps or stalls loses just one.
 */
const TICK_MS = 1000;
const TICKS_ALLOWED = 10;

let compiledQuickJs: WebAssembly.Module | undefined;

const loadQuickJs = async (): Promise<WebAssembly.Module> =>
  (compiledQuickJs ??= await compile((await import("#assets/files/quickjs")).default()));

const loadWorker = (gate: GateId) =>
  gate === "js-tests-v1" ? import("#assets/workers/js-tests") : import("#assets/workers/calculator");

export async function runGate(gate: GateId, candidate: GateCandidate, signal: AbortSignal): Promise<Verdict> {
  const [quickJs, { default: startWorker }] = await Promise.all([loadQuickJs(), loadWorker(gate)]);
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

    const worker = startWorker({
      onMessage(message: FromGate) {
        if (message.type === "running") runningFile = message.file;
        else resolve(message.verdict);
      },
      onDeath: (reason) => resolve({ status: "Unknown", message: `The gate's worker stopped: ${reason}.` }),
    });
    cleanups.push(() => worker.terminate());
    worker.post({ gate, candidate, quickJs } satisfies GateRequest);
  }).finally(() => {
    for (const cleanup of cleanups) cleanup();
  });
}
