// The terms on which the playground hosts a script. The page lists them and the runner is sent them, so they agree.
import type { Policy } from "myxo-wasm";
import type { DemoCapability } from "../../worker/demo-natives";
import type { RunOptions } from "../../worker/protocol";

interface Capability {
  signature: string;
  summary: string;
  policy: Policy;
}

export const CAPABILITIES: Record<DemoCapability, Capability> = {
  invoices: { signature: "invoices()", summary: "Lists four made-up bills.", policy: {} },
  pay: { signature: "pay(amount, payee)", summary: "Pretends to pay.", policy: { max: 1000, total: 2000 } },
  notify: { signature: "notify(text)", summary: "Pretends to send a message.", policy: { perRun: 3 } },
  sleep: { signature: "sleep(ms)", summary: "Waits, like a slow service.", policy: {} },
};

export const HOST_OPTIONS = {
  policy: Object.fromEntries(Object.entries(CAPABILITIES).map(([name, { policy }]) => [name, policy])),
  // Someone is watching and can press Stop, so time bounds a run here, not steps.
  maxSteps: Infinity,
  timeoutMs: 60_000,
  maxMemory: 64 * 2 ** 20,
  maxOutput: 2 ** 20,
} satisfies RunOptions;
