// One instance of the WebAssembly engine: carries messages to and from it. Its runs each have a heap of their own.
import type { CompiledModule } from "../types.js";
import createBindings, { type MainModule, type RunHandle, type ScriptHandle, type TaskHandle } from "#engine";
import { ByteReader, ByteWriter } from "./bytes.js";
import { bind } from "./embind.js";
import { Jit } from "./jit.js";

const SMALLEST_INBOX = 1 << 16;
const MOST_KNOWN_NAMES = 256;

export class Engine {
  readonly bindings: MainModule;
  /** What it was made from, for task workers to make their own. */
  readonly module: CompiledModule;
  /** What it has: see `Tier`. */
  readonly tier: number;
  hasFailed = false;
  readonly #jit: Jit;
  #inbox = { address: 0, size: 0 };
  #memory = new DataView<ArrayBufferLike>(new ArrayBuffer(0));
  #viewed: Uint8Array | undefined;
  readonly #spareWriters: ByteWriter[] = [];
  readonly #spareRuns: RunHandle[] = [];
  /** A host gives run after run the same names. */
  readonly #knownNames = new Set<string>();

  constructor(bindings: MainModule, module: CompiledModule, exports: unknown[]) {
    this.#jit = new Jit(bindings, exports);
    this.bindings = bindings;
    this.module = module;
    this.tier = bindings.tier;
  }

  /** Writing a message can run the host's getters, which may start another run. So each has a writer of its own. */
  takeWriter(): ByteWriter {
    return this.#spareWriters.pop() ?? new ByteWriter();
  }

  returnWriter(writer: ByteWriter): void {
    writer.reset();
    if (writer.isReusable && this.#spareWriters.length < 4) this.#spareWriters.push(writer);
  }

  startRun(script: ScriptHandle, options: ByteWriter): RunHandle {
    const run = this.#spareRuns.pop() ?? new this.bindings.RunHandle();
    run.start(script, this.post(options));
    return run;
  }

  /** The handle is then another run's. */
  endRun(run: RunHandle): void {
    run.end();
    this.#spareRuns.push(run);
    this.freeDeadCode();
  }

  /** For after a turn that has left a program hot. */
  compileHotCode(handle: RunHandle | TaskHandle): void {
    this.#jit.compile(handle, (address) => this.receive(address));
  }

  freeDeadCode(): void {
    if (!this.hasFailed) this.#jit.sweep();
  }

  /** Moves what was written to the engine's inbox, and returns its size for the call that will read it. */
  post(writer: ByteWriter): number {
    const { size } = writer;
    if (size === 0) return 0;
    const wanted = Math.max(size, SMALLEST_INBOX);
    if (wanted !== this.#inbox.size) this.#inbox = { address: this.bindings.resizeInbox(wanted), size: wanted };
    (this.bindings.HEAPU8 as Uint8Array).set(writer.bytes, this.#inbox.address);
    writer.size = 0;
    return size;
  }

  send(write: (out: ByteWriter) => void): number {
    const writer = this.takeWriter();
    write(writer);
    const size = this.post(writer);
    this.returnWriter(writer);
    return size;
  }

  /** The reader is good only until the next call into the engine. */
  receive(address: number): ByteReader {
    const heap = this.bindings.HEAPU8 as Uint8Array;
    if (heap !== this.#viewed) this.#memory = new DataView((this.#viewed = heap).buffer);
    return new ByteReader(heap, address, this.#memory);
  }

  isName(text: string): boolean {
    if (this.#knownNames.has(text)) return true;
    const isName = this.bindings.isName(
      this.send((out) => {
        out.text(text);
      }),
    );
    if (isName && this.#knownNames.size < MOST_KNOWN_NAMES) this.#knownNames.add(text);
    return isName;
  }

  /** Whether a builtin keeps this name from an MCP tool. */
  isBuiltin(name: string): boolean {
    return this.bindings.isBuiltin(
      this.send((out) => {
        out.text(name);
      }),
    );
  }

  /** In lower-case hexadecimal. Unlike WebCrypto's it answers at once, and on a page that is not secure. */
  sha256(text: string): string {
    return this.receive(this.bindings.sha256(this.send((out) => out.text(text)))).text();
  }

  /** Enough of `source` for the engine to refuse it if it is too large, CRLF or not. */
  boundSource(source: string): string {
    return source.slice(0, 2 * this.bindings.maxSourceBytes + 4);
  }
}

export async function instantiate(module: CompiledModule, onFailure = (): void => undefined): Promise<Engine> {
  const { bindings, instance } = await bind(createBindings, module, () => {
    engine.hasFailed = true;
    onFailure();
  });
  const engine = new Engine(bindings, module, Object.values(instance.exports));
  return engine;
}
