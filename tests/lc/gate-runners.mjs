// Ways to get a gate's verdict, in Node or in a page. A worker takes several times as long to start as most gates
// take to run, so only the cases that are about the worker get one.
import { builtinEvaluators } from "../../dist/wasm/lc/evaluators/index.js";
import { gate as arithmetic } from "../../dist/worker/lc/calculator/arithmetic.js";
import { gate as ui } from "../../dist/worker/lc/calculator/ui.js";
import { gate as jsTests } from "../../dist/worker/lc/js-tests/js-tests.js";
import { serve } from "../../dist/worker/lc/serve.js";

const GATES = { "calculator-arithmetic-v1": arithmetic, "calculator-ui-v1": ui, "js-tests-v1": jsTests };
const evaluates = new Map(builtinEvaluators.map(({ id, evaluate }) => [id, evaluate]));

/** As the product does it. */
export const inWorker = (gate, candidate, signal = new AbortController().signal) =>
  evaluates.get(gate)(candidate, { signal });

/** The worker's own code, on this thread. */
export const inThread = (gate, candidate) =>
  new Promise((resolve) => void serve(GATES[gate], { candidate }, ({ verdict }) => verdict && resolve(verdict)));

/** For a candidate that must spend the sandbox's time, which here passes ten times as fast. */
export function withFastClock(gate, candidate) {
  const now = performance.now.bind(performance);
  performance.now = () => now() * 10;
  return inThread(gate, candidate).finally(() => delete performance.now);
}

/** For a candidate that only the watchdog can stop, whose ticks here come ten times as fast. */
export function untilWatchdog(gate, candidate) {
  const { setInterval } = globalThis;
  globalThis.setInterval = (tick, ms) => setInterval(tick, ms / 10);
  try {
    return inWorker(gate, candidate);
  } finally {
    globalThis.setInterval = setInterval;
  }
}
