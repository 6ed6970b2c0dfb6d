// One GGUF file running in wllama's worker. This is the only file that imports wllama, and it does so on first use.
import type { Wllama, WllamaLogger } from "@wllama/wllama";

import type { GenerateRequest, Generation } from "./types.js";
import { unlessAborted } from "./abort.js";
import { llamaCppParameters, MOST_SMALL_BYTES, Reply } from "./chat.js";
import { excerpt } from "../../base/excerpt.js";
import { ModelError, reasonOf } from "./errors.js";

export interface WllamaOptions {
  /** Where the site serves "@wllama/wllama/esm/wasm/wllama.wasm". */
  wasmUrl: string | URL;
  /** The two files in "@wllama/wllama-compat/wasm/", for a browser with no JSPI or Memory64, such as Safari. */
  compat?: { wasmUrl: string | URL; workerUrl: string | URL };
  /** In tokens; 8,192 by default. A model that was trained on fewer reports its own. */
  contextSize?: number;
  /** By default one for each core, up to four, or half the cores if that is more. A page that is not cross-origin isolated always gets one. */
  threads?: number;
  /** `false` keeps the model on the CPU even where there is WebGPU. */
  gpu?: boolean;
}

export interface Instance {
  readonly contextSize: number;
  readonly threads: number;
  readonly isSmall: boolean;
  /** False once it has been stopped or has crashed. */
  isRunning(): boolean;
  generate(request: GenerateRequest): Promise<Generation>;
  stop(): Promise<void>;
}

const DEFAULT_CONTEXT_SIZE = 8192;
/** The worker reports progress, and notices a cancellation, only between batches of the prompt. */
const BATCH_TOKENS = 64;
const GPU_BATCH_TOKENS = 512;
const WASM_MEMORY_BYTES = 2 ** 32;
const MAX_LOGGED_ERRORS = 8;
/** How Emscripten begins its line about a .wasm file that it could not fetch, compile or instantiate. */
const WASM_FAILURE = "failed to asynchronously prepare wasm: ";
const OUT_OF_MEMORY = /(failed|unable) to allocate|cannot (allocate|enlarge)|bad_alloc|out of memory|\bOOM\b/i;

const usesGpu = async ({ gpu }: WllamaOptions): Promise<boolean> =>
  gpu !== false && "gpu" in navigator && (await navigator.gpu.requestAdapter()) !== null;

/** Past four, a browser's count is likely to include hyperthreads or slow cores, which the others would wait for. */
const usualThreads = (cores: number): number => Math.max(Math.min(cores, 4), Math.floor(cores / 2));

/** Rejects, before any of it is copied, a file that could never be loaded. */
export async function requireRoomInMemory(id: string, size: number, options: WllamaOptions): Promise<void> {
  if (size < WASM_MEMORY_BYTES) return;
  if (await usesGpu(options)) return;
  const gigabytes = (bytes: number) => `${(bytes / 1e9).toFixed(1)} GB`;
  const limit = `without WebGPU a model and its context must fit in ${gigabytes(WASM_MEMORY_BYTES)}`;
  throw new ModelError("too-big", `"${id}" is ${gigabytes(size)}, and ${limit}. Choose a smaller model.`);
}

/** Keeps llama.cpp's first errors, since wllama gives the reason for a failed load nowhere else. */
class Log implements WllamaLogger {
  readonly errors: string[] = [];
  /** When its worker or its .wasm file fails, wllama only logs that, and would wait for ever. */
  readonly workerFailure = new AbortController();

  readonly debug = () => undefined;
  readonly warn = () => undefined;
  readonly log = (entry: unknown) => {
    if (typeof entry !== "string" || !entry.startsWith(WASM_FAILURE)) return;
    this.workerFailure.abort(new Error(`check \`wasmUrl\` and \`compat\` (${entry.slice(WASM_FAILURE.length)})`));
  };
  readonly error = (entry: unknown) => {
    if (entry instanceof Event) {
      const detail = entry instanceof ErrorEvent ? entry.message : "the page's policy must allow `worker-src blob:`";
      this.workerFailure.abort(new Error(`its worker failed: ${detail}`));
    } else if (typeof entry === "string" && this.errors.length < MAX_LOGGED_ERRORS) {
      this.errors.push(entry);
    }
  };
}

function outOfMemory(id: string, cause: unknown): ModelError {
  const advice = "Close other tabs, or choose a smaller model or context size.";
  return new ModelError("too-big", `There is not enough memory to run "${id}". ${advice}`, { cause });
}

function badFile(id: string, detail: string): ModelError {
  const advice = "It is damaged, incomplete, or of a kind that wllama can't run. Get it again, or choose another";
  return new ModelError("bad-file", `"${id}" can't be loaded. ${advice}. (${excerpt(detail)})`);
}

/** `cause` is undefined where wllama returned as if all were well. */
function explainLoadFailure(id: string, { errors }: Log, cause: unknown): ModelError {
  // A damaged header can ask for any amount of memory, so its reader's complaint comes first.
  const headerError = errors.find((line) => line.includes("gguf_init"));
  if (headerError) return badFile(id, headerError);
  if (OUT_OF_MEMORY.test([...errors, reasonOf(cause)].join("\n"))) return outOfMemory(id, cause);
  if (cause === undefined) return badFile(id, errors[0] ?? "no reason was given");
  return new ModelError("runtime", `wllama could not start "${id}": ${reasonOf(cause)}`, { cause });
}

/** The `try` also tells webpack and esbuild that the package is optional: without one, they refuse to build an app that lacks it. */
async function importWllama() {
  try {
    return await import("@wllama/wllama");
  } catch (thrown) {
    // eslint-disable-next-line preserve-caught-error -- `reasonOf` would show a cause in place of this advice.
    throw new Error(`it needs an optional package: npm install @wllama/wllama (${reasonOf(thrown)})`);
  }
}

async function createWllama({ wasmUrl, compat }: WllamaOptions, logger: Log): Promise<Wllama> {
  const { Wllama } = await importWllama();
  const wllama = new Wllama({ default: String(wasmUrl) }, { logger });
  // Left alone, wllama would fetch its compatibility build from a CDN.
  wllama.setCompat(compat ? { wasm: String(compat.wasmUrl), worker: String(compat.workerUrl) } : null);
  return wllama;
}

function instanceOf({ id, file }: { id: string; file: Blob }, wllama: Wllama, log: Log): Instance {
  const { n_ctx: allocated, n_ctx_train: trained } = wllama.getLoadedContextInfo();
  const stopped = new AbortController();
  const stop = (reason: unknown) => {
    stopped.abort(reason);
    return wllama.exit();
  };
  const crash = (cause: unknown) => {
    const crashed = new ModelError("runtime", `"${id}" crashed, and must be loaded again: ${reasonOf(cause)}`, {
      cause,
    });
    return stop(OUT_OF_MEMORY.test(reasonOf(cause)) ? outOfMemory(id, cause) : crashed);
  };
  const { signal: workerFailure } = log.workerFailure;
  workerFailure.addEventListener("abort", () => void crash(workerFailure.reason));

  async function generate(request: GenerateRequest): Promise<Generation> {
    const parameters = llamaCppParameters(request);
    const reply = new Reply(request);
    // An error from `onText` is the caller's own, and must not be taken for a crash.
    const replyFailed = new AbortController();
    const signal = AbortSignal.any([request.signal, replyFailed.signal, stopped.signal]);
    signal.throwIfAborted();
    const completion = wllama.createChatCompletion({
      ...parameters,
      abortSignal: signal,
      onData(chunk) {
        try {
          if (!signal.aborted) reply.add(chunk);
        } catch (error) {
          replyFailed.abort(error);
        }
      },
    });
    try {
      await unlessAborted(completion, signal);
    } catch (cause) {
      signal.throwIfAborted();
      const isAboutTheRequest = cause instanceof Error && "type" in cause && cause.type === "inference_error";
      if (!isAboutTheRequest) await crash(cause);
      stopped.signal.throwIfAborted();
      throw new ModelError("refused", `"${id}" refused the request: ${reasonOf(cause)}`, { cause });
    }
    return reply.finish();
  }

  return {
    contextSize: Math.min(allocated, trained),
    threads: wllama.getNumThreads(),
    isSmall: file.size < MOST_SMALL_BYTES,
    isRunning: () => !stopped.signal.aborted,
    generate,
    stop: () => stop(new ModelError("runtime", `"${id}" was unloaded.`)),
  };
}

export async function startInstance(
  { id, file }: { id: string; file: Blob },
  options: WllamaOptions,
  signal: AbortSignal,
): Promise<Instance> {
  const log = new Log();
  let wllama: Wllama | undefined;
  let cause: unknown;
  try {
    wllama = await createWllama(options, log);
    const isOnGpu = await usesGpu(options);
    signal.throwIfAborted();
    const loading = wllama.loadModel([file], {
      n_ctx: options.contextSize ?? DEFAULT_CONTEXT_SIZE,
      n_batch: isOnGpu ? GPU_BATCH_TOKENS : BATCH_TOKENS,
      // On a processor, plain attention is made of dot products, which have SIMD kernels. Flash attention has none.
      flash_attn: isOnGpu,
      n_threads: options.threads ?? usualThreads(navigator.hardwareConcurrency),
      n_gpu_layers: options.gpu === false ? 0 : undefined,
      // Requests take turns, so that each has the whole context.
      n_parallel: 1,
    });
    // A load that is cancelled very early has no worker to stop yet.
    const exit = wllama.exit.bind(wllama);
    void loading.then(
      () => (signal.aborted ? exit() : undefined),
      () => undefined,
    );
    await unlessAborted(loading, AbortSignal.any([signal, log.workerFailure.signal]));
    // wllama reports success for a file that llama.cpp rejected. The empty vocabulary gives it away.
    if (wllama.getLoadedContextInfo().n_vocab > 0) return instanceOf({ id, file }, wllama, log);
  } catch (error) {
    cause = error;
  }
  await wllama?.exit();
  signal.throwIfAborted();
  throw explainLoadFailure(id, log, cause);
}
