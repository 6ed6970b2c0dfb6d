// Pyodide is no sandbox: its Python can reach all of JavaScript. But WebAssembly acts only through its imports, so once
// Python has started, this shuts every import except a few that touch nothing but its own memory and the clock.
// It names what stays open, never what is shut, so an import that a later Pyodide adds is shut too.

type Import = ((...args: number[]) => unknown) & { sig?: string };
type Imports = Record<string, Record<string, unknown>>;

const MOST_MEMORY = 128 << 20;
/** EPERM, which Python raises as a PermissionError. */
const NOT_PERMITTED = 63;

const OPEN = new Set([
  "clock_res_get",
  "clock_time_get",
  "emscripten_date_now",
  "emscripten_get_now",
  "random_get",
  // How CPython calls its own C functions, where WebAssembly has no garbage collection.
  "_PyEM_TrampolineCall_JS",
]);

function shut(name: string, original: Import): Import {
  if (OPEN.has(name)) return original;
  if (name === "emscripten_resize_heap") return (size) => size >>> 0 <= MOST_MEMORY && original(size);
  if (name.startsWith("__syscall_")) return () => -NOT_PERMITTED;
  if (name.startsWith("fd_")) return () => NOT_PERMITTED;
  return () => {
    throw new Error("the code reached for something outside its sandbox");
  };
}

/** An import that waits for a promise is an object, which wraps its function. */
const isSuspending = (value: unknown): boolean =>
  Object.prototype.toString.call(value) === "[object WebAssembly.Suspending]";

export class Seal {
  private isClosed = false;

  /** In place, since Emscripten also fills the function table from these objects. */
  fit(imports: Imports): Imports {
    for (const namespace of new Set(Object.values(imports))) {
      for (const [name, value] of Object.entries(namespace)) {
        if (isSuspending(value)) namespace[name] = shut(name, () => undefined);
        else if (typeof value === "function") namespace[name] = this.guard(name, value as Import);
      }
    }
    return imports;
  }

  close(): void {
    this.isClosed = true;
  }

  private guard(name: string, original: Import): Import {
    const afterwards = shut(name, original);
    const guarded: Import = (...args) => (this.isClosed ? afterwards : original)(...args);
    return Object.assign(guarded, { sig: original.sig });
  }
}
