// Has an engine's hot programs compiled. The emitter is a binary of its own, which loads when one first gets hot.
// Whatever goes wrong here, the interpreter goes on.
import emitterFile from "#assets/files/emitter";
import type { MainModule, RunHandle, TaskHandle } from "#engine";
import { fetchBinary } from "../platform/fetch-binary.js";
import type { ByteReader } from "./bytes.js";

interface Emitter {
  memory: WebAssembly.Memory;
  _initialize(): void;
  resize(size: number): number;
  emit(): number;
}

let emitter: Emitter | "unasked" | "loading" | "unavailable" = "unasked";

function start(module: WebAssembly.Module): Emitter {
  const started = new WebAssembly.Instance(module).exports as unknown as Emitter;
  started._initialize();
  return started;
}

/** Where the binary is inside the JavaScript, it is ready at once. */
function loadEmitter(): void {
  const file = emitterFile();
  emitter = "loading";
  if (!(file instanceof URL)) {
    emitter = start(new WebAssembly.Module(file));
    return;
  }
  fetchBinary(file)
    .then(async (bytes) => (emitter = start(await WebAssembly.compile(bytes))))
    .catch(() => (emitter = "unavailable"));
}

function emit(ready: Emitter, request: Uint8Array): Uint8Array<ArrayBuffer> {
  const bufferOf = (size: number) => new Uint8Array(ready.memory.buffer, ready.resize(size), size);
  bufferOf(request.length).set(request);
  return bufferOf(ready.emit());
}

export class Jit {
  readonly #bindings: MainModule;
  readonly #memory: WebAssembly.Memory;
  readonly #table: WebAssembly.Table;
  /** Where the slots start in the engine's table, once it has them. */
  #firstSlot: number | undefined;

  constructor(bindings: MainModule, exports: unknown[]) {
    this.#bindings = bindings;
    // The build shortens the exports' names.
    [this.#memory] = exports.filter((each) => each instanceof WebAssembly.Memory) as [WebAssembly.Memory];
    [this.#table] = exports.filter((each) => each instanceof WebAssembly.Table) as [WebAssembly.Table];
  }

  /** For after a turn that has left a program hot. `receive` reads the engine's answers. */
  compile(handle: RunHandle | TaskHandle, receive: (address: number) => ByteReader): void {
    const request =
      emitter === "loading" || emitter === "unavailable" ? undefined : receive(handle.jitRequest()).sized();
    const code = request && this.#instantiate(request);
    if (code) this.#table.set(code.firstSlot + handle.settleJitRequest(code.size, code.firstSlot), code.enter);
    else if (emitter !== "loading") handle.settleJitRequest(0, 0);
  }

  /** Lets go of the code of the programs that have been freed. */
  sweep(): void {
    if (this.#firstSlot === undefined) return;
    for (let slot; (slot = this.#bindings.takeFreedSlot()) >= 0;) this.#table.set(this.#firstSlot + slot, null);
  }

  #instantiate(request: Uint8Array): { enter: unknown; size: number; firstSlot: number } | undefined {
    try {
      if (emitter === "unasked") loadEmitter();
      if (typeof emitter === "string") return undefined;
      const bytes = emit(emitter, request);
      const module = new WebAssembly.Module(bytes);
      const imports = WebAssembly.Module.imports(module).map(
        ({ name }) =>
          [name, name === "memory" ? this.#memory : this.#table.get(Number(name))] as [string, WebAssembly.ImportValue],
      );
      const { enter } = new WebAssembly.Instance(module, { engine: Object.fromEntries(imports) }).exports;
      this.#firstSlot ??= this.#table.grow(this.#bindings.slotCount);
      return { enter, size: bytes.length, firstSlot: this.#firstSlot };
    } catch {
      // A host may forbid compiling, and an emitter that has trapped may be in any state. The next program tries anew.
      emitter = "unasked";
      return undefined;
    }
  }
}
