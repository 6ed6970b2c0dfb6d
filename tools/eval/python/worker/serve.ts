// Starts CPython, seals it, and runs each job from the same image of its memory, so that no reply can affect the next.
import type * as Pyodide from "pyodide";
import type { FromPython, PyodideFiles, PythonJob, ToPython } from "../protocol.js";
import { GUEST } from "./guest.js";
import { Seal } from "./seal.js";

const LONGEST_REPORT = 1 << 20;

/** Pyodide's own API needs the imports that the seal shuts, so jobs go through CPython's C API. */
interface CPython {
  HEAPU8: Uint8Array;
  _PyBytes_FromStringAndSize(bytes: number, size: number): number;
  _PyBytes_AsString(object: number): number;
  _PyBytes_Size(object: number): number;
  _PyObject_CallOneArg(callable: number, argument: number): number;
}

type Config = NonNullable<Parameters<typeof Pyodide.loadPyodide>[0]>;
type CreateModule = NonNullable<Config["createPyodideModule"]>;

async function start(files: PyodideFiles): Promise<(job: PythonJob) => string> {
  const { loadPyodide } = (await import(/* @vite-ignore */ files.loader)) as typeof Pyodide;
  const { default: createModule } = (await import(/* @vite-ignore */ files.glue)) as { default: CreateModule };
  const seal = new Seal();
  const pyodide = await loadPyodide({
    indexURL: files.index,
    stdLibURL: files.stdlib,
    lockFileURL: files.lock,
    env: { PYTHONHASHSEED: "0" },
    createPyodideModule: (settings) =>
      createModule({
        ...settings,
        instantiateWasm: (imports, done) => settings.instantiateWasm?.(seal.fit(imports), done),
      }),
  });
  const runJob = pyodide.runPython(GUEST) as number;
  const python = (pyodide as unknown as { _module: CPython })._module;
  const image = python.HEAPU8.slice();
  seal.close();

  return (job) => {
    python.HEAPU8.fill(0, image.length).set(image);
    const request = new TextEncoder().encode(JSON.stringify(job));
    const argument = python._PyBytes_FromStringAndSize(0, request.length);
    python.HEAPU8.set(request, python._PyBytes_AsString(argument));
    const report = python._PyObject_CallOneArg(runJob, argument);
    if (report === 0) return "";
    const begin = python._PyBytes_AsString(report);
    const size = Math.min(python._PyBytes_Size(report), LONGEST_REPORT);
    return new TextDecoder().decode(python.HEAPU8.subarray(begin, begin + size));
  };
}

let run: ((job: PythonJob) => string) | undefined;

export async function answer(message: ToPython): Promise<FromPython> {
  try {
    if (message.type === "run") return { type: "report", json: run?.(message.job) ?? "" };
    run = await start(message.files);
    return { type: "ready" };
  } catch (thrown) {
    return { type: "stopped", reason: thrown instanceof Error ? thrown.message : "it exited" };
  }
}
