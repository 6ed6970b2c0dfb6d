// Loads a WebAssembly binary, from wherever the host has it.
import { loadBinary } from "#platform";
import type { CompiledModule } from "../types.js";

/** Where a binary is, or the binary itself. */
export type EngineSource = string | URL | ArrayBuffer | ArrayBufferView | CompiledModule;

export async function compile(source: EngineSource): Promise<CompiledModule> {
  const binary = typeof source === "string" || source instanceof URL ? await loadBinary(source) : source;
  return binary instanceof WebAssembly.Module ? binary : WebAssembly.compile(binary);
}

/** Keeps one instance of a binary, and starts another as soon as that one fails. */
export class Loader<Instance> {
  /** Absent until it has started, and while it is being replaced. */
  instance: Instance | undefined;
  readonly #start: (module: CompiledModule, onFailure: () => void) => Promise<Instance>;
  #loading: Promise<Instance> | undefined;
  #module: CompiledModule | undefined;

  constructor(start: (module: CompiledModule, onFailure: () => void) => Promise<Instance>) {
    this.#start = start;
  }

  /** Only the source of the first load that succeeds is used. */
  load(source: () => EngineSource): Promise<Instance> {
    return (this.#loading ??= this.#instantiate(this.#module ?? source()).catch((thrown: unknown) => {
      this.#loading = undefined;
      throw thrown;
    }));
  }

  async #instantiate(source: EngineSource): Promise<Instance> {
    const module = await compile(source);
    const instance = await this.#start(module, () => {
      if (this.instance !== instance) return;
      this.instance = this.#loading = undefined;
      // If this fails, the next `load` tries again and has a caller to tell.
      queueMicrotask(() => void this.load(() => module).catch(() => undefined));
    });
    this.#module = module;
    return (this.instance = instance);
  }
}
