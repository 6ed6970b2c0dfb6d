// Asks the analysis worker about source text.
import { type ModuleLoader, MyxoError, type Options, type Position } from "myxo-wasm";
import type { Answers, FromAnalysis, Loaded, Question } from "../../worker/playground/analysis-protocol";

let running: { worker: Worker; failure: AbortSignal } | undefined;

/** One that fails to start is replaced at the next question. */
function start(): NonNullable<typeof running> {
  const worker = new Worker(new URL("../../worker/playground/analysis.ts", import.meta.url), { type: "module" });
  const failed = new AbortController();
  worker.onerror = (event) => {
    event.preventDefault();
    running = undefined;
    failed.abort();
  };
  return { worker, failure: failed.signal };
}

/** The same options, less the functions, which can't be posted. */
function plainOf({ natives, ...options }: Options): Options {
  const isData = ([, value]: [string, unknown]): boolean => typeof value !== "function";
  const dataIn = (record: object): object => Object.fromEntries(Object.entries(record).filter(isData));
  const described =
    natives && Object.fromEntries(Object.entries(natives).map(([name, about]) => [name, dataIn(about)]));
  return { ...dataIn(options), natives: described as Options["natives"] };
}

async function load(loader: ModuleLoader | null | undefined, path: string): Promise<Loaded> {
  try {
    return { path, module: await loader?.(path, undefined) };
  } catch {
    // The path may be half typed.
    return { path, module: undefined };
  }
}

/** Rejects with a `MyxoError` if the topic needs a script that parses, and this does not. */
export function analyze<Topic extends keyof Answers>(
  topic: Topic,
  source: string,
  options: Options = {},
  position: Position = { line: 1, column: 1 },
): Promise<Answers[Topic]> {
  const { worker, failure } = (running ??= start());
  const { port1: port, port2 } = new MessageChannel();
  const question: Question = {
    topic,
    source,
    position,
    options: plainOf(options),
    loadsModules: Boolean(options.moduleLoader),
  };
  const over = new AbortController();
  return new Promise<Answers[Topic]>((resolve, reject) => {
    failure.addEventListener("abort", () => reject(new Error("The analysis could not start.")), {
      signal: over.signal,
    });
    port.onmessage = ({ data }: MessageEvent<FromAnalysis>) => {
      if (data.type === "load") void load(options.moduleLoader, data.path).then((loaded) => port.postMessage(loaded));
      else if (data.type === "answer") resolve(data.answer as Answers[Topic]);
      else reject(data.error ? new MyxoError(data.error) : new Error(data.message));
    };
    worker.postMessage(question, [port2]);
  }).finally(() => {
    over.abort();
    port.close();
  });
}
