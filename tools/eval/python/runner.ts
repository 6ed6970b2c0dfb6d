// Runs Python replies one at a time in a worker, which is replaced when a reply hangs or breaks it.
import type { Value } from "../../../wasm/types.js";
import { isRecord } from "../../../wasm/base/validate.js";
import type { Observation, Runner } from "../scoring/judge.js";
import { callText, setUpOf } from "../tasks/wording.js";
import type { FromPython, PyodideFiles, PythonJob, PythonThread, StartPython, ToPython } from "./protocol.js";

/** A check takes milliseconds. Time is counted in ticks, so a machine that sleeps or stalls loses just one. */
const TICK_MS = 250;
const TICKS_ALLOWED = 20;

const TOO_SLOW: Observation = { error: "limit", message: "It ran for too long. Look for a loop that never ends." };

const ledgerOf = (calls: unknown): string[] =>
  Array.isArray(calls)
    ? calls.filter(Array.isArray).map(([name, ...args]: Value[]) => callText(name as string, args))
    : [];

function observationIn(json: string): Observation {
  let report: unknown;
  try {
    report = JSON.parse(json);
  } catch {
    // As good as any other report that is out of shape.
  }
  const { error, message, output, value = null, calls } = isRecord(report) ? report : {};
  if (typeof output === "string") return { output, value: value as Value, ledger: ledgerOf(calls) };
  return {
    error: error === "syntax" || error === "limit" ? error : "runtime",
    message: typeof message === "string" ? message : "It gave no result.",
  };
}

export class PythonRunner implements Runner, Disposable {
  readonly language = "python";
  private thread: PythonThread | undefined;
  private hear: ((message: FromPython) => void) | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly start: StartPython,
    private readonly files: PyodideFiles,
  ) {}

  observe: Runner["observe"] = (source, { tools = [] }, check, signal) => {
    const job: PythonJob =
      "call" in check
        ? { source, tools, globals: {}, setUp: setUpOf(check, "python"), call: check.call }
        : { source, tools, globals: check.globals, setUp: [], call: "None" };
    const turn = this.queue.then(() => this.run(job, signal));
    this.queue = turn.catch(() => undefined);
    return turn;
  };

  [Symbol.dispose](): void {
    this.thread?.kill();
    this.thread = undefined;
  }

  private async run(job: PythonJob, signal: AbortSignal | undefined): Promise<Observation> {
    signal?.throwIfAborted();
    if (!this.thread) {
      const thread = this.start((message) => this.thread === thread && this.hear?.(message));
      this.thread = thread;
      const started = await this.ask({ type: "start", files: this.files }, Infinity, signal);
      if (started?.type === "stopped") throw new Error(`Python could not start: ${started.reason}`);
    }
    const answer = await this.ask({ type: "run", job }, TICKS_ALLOWED, signal);
    if (answer?.type === "stopped") return { error: "runtime", message: `Python stopped: ${answer.reason}` };
    return answer?.type === "report" ? observationIn(answer.json) : TOO_SLOW;
  }

  /** Gives nothing if time runs out. Unless the worker answers and is well, it is killed. */
  private async ask(
    message: ToPython,
    ticks: number,
    signal: AbortSignal | undefined,
  ): Promise<FromPython | undefined> {
    const answer = await new Promise<FromPython | undefined>((resolve) => {
      const settle = (heard?: FromPython): void => {
        clearInterval(watchdog);
        signal?.removeEventListener("abort", giveUp);
        resolve(heard);
      };
      const giveUp = (): void => settle();
      const watchdog = setInterval(() => --ticks < 0 && giveUp(), TICK_MS);
      signal?.addEventListener("abort", giveUp);
      this.hear = settle;
      this.thread?.post(message);
    });
    if (!answer || answer.type === "stopped") this[Symbol.dispose]();
    signal?.throwIfAborted();
    return answer;
  }
}
