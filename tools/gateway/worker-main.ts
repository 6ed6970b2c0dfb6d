// A worker of the gateway. It runs any number of scripts by turns, and has the main thread make their calls.
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { messageOf, NotPerformed, OutcomeUnknown } from "../../wasm/base/errors.js";
import { check, execute, init, plan } from "../../wasm/index.js";
import { openStore } from "../../wasm/journal/store/index.js";
import { withBudgetsInPolicy } from "../../wasm/run/kept-terms.js";
import type { McpTools, Options } from "../../wasm/types.js";
import {
  type Failure,
  type FromWorker,
  type Job,
  PULSE_MS,
  type Reply,
  type ToWorker,
  type WorkerSetup,
} from "./messages.js";
import { describeFaults, refusalOf, replyToCheck, replyToRun } from "./replies.js";

const port = parentPort as unknown as MessagePort;
const { store: file, account, limits, pulse } = workerData as WorkerSetup;
const send = (message: FromWorker): void => port.postMessage(message);

setInterval(() => Atomics.add(pulse, 0, 1), PULSE_MS);
const store = openStore(file);
await init(undefined, { language: "python" });

const jobs = new Map<number, AbortController>();
const calls = new Map<number, (result: unknown, failure?: Failure) => void>();
let callCount = 0;

const errorOf = ({ name, message }: Failure): Error =>
  new (name === "NotPerformed" ? NotPerformed : name === "OutcomeUnknown" ? OutcomeUnknown : Error)(message);

const callerFor =
  (job: number): McpTools["call"] =>
  (name, args, { callId, signal }) =>
    new Promise((resolve, reject) => {
      const id = ++callCount;
      calls.set(id, (result, failure) => (failure ? reject(errorOf(failure)) : resolve(result)));
      signal.addEventListener("abort", () => calls.delete(id) && send({ type: "abandon", id }));
      send({ type: "call", id, job, name, args, callId });
    });

async function perform(
  id: number,
  { kind, source, language, runId, grants }: Job,
  signal: AbortSignal,
): Promise<Reply> {
  const { tools, policy, budgets } = grants;
  const mcp = { tools, call: callerFor(id) };
  const options: Options = { ...limits, language, mcp, policy, budgets, store, account };
  const found = kind === "resume" ? [] : check(source, options);
  const errors = found.filter(({ severity }) => severity === "error");
  if (kind === "check")
    return replyToCheck(found, errors.length > 0 ? undefined : plan(source, withBudgetsInPolicy(options, budgets)));
  if (errors.length > 0) return refusalOf(describeFaults(errors));
  return replyToRun(await execute(source, { ...options, runId, signal }));
}

async function start(id: number, job: Job): Promise<void> {
  const controller = new AbortController();
  jobs.set(id, controller);
  const reply = await perform(id, job, controller.signal).catch((thrown: unknown): Reply => ({
    text: JSON.stringify({ id: job.runId, error: messageOf(thrown) }),
    isError: true,
  }));
  jobs.delete(id);
  send({ type: "reply", id, reply });
}

port.on("message", (message: ToWorker) => {
  if (message.type === "job") void start(message.id, message.job);
  if (message.type === "cancel") jobs.get(message.id)?.abort();
  if (message.type !== "answer") return;
  calls.get(message.id)?.(message.result, message.failure);
  calls.delete(message.id);
});
