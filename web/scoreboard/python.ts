// The Python runner in a browser. Pyodide's files are fetched only when a reply is first run.
import { type FromPython, PythonRunner, type StartPython } from "#evals";
import lock from "pyodide/pyodide-lock.json?url";
import glue from "pyodide/pyodide.asm.mjs?url";
import wasm from "pyodide/pyodide.asm.wasm?url";
import loader from "pyodide/pyodide.mjs?url";
import stdlib from "pyodide/python_stdlib.zip?url";

const start: StartPython = (onMessage) => {
  const worker = new Worker(new URL("../../dist/tools/eval/python/worker/browser.js", import.meta.url), {
    type: "module",
  });
  worker.onmessage = ({ data }: MessageEvent<FromPython>) => onMessage(data);
  worker.onerror = () => onMessage({ type: "stopped", reason: "its worker failed" });
  return { post: (message) => worker.postMessage(message), kill: () => worker.terminate() };
};

// Pyodide adds its binary's usual name to `index`. The bundler has renamed the file, so that lands in a fragment.
export const pythonInBrowser = (): PythonRunner =>
  new PythonRunner(start, { loader, glue, stdlib, lock, index: `${wasm}#/` });
