// The Python runner in Node, on the optional package `pyodide`.
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import type { PyodideFiles, StartPython } from "./protocol.js";
import { PythonRunner } from "./runner.js";

const start: StartPython = (onMessage) => {
  const worker = new Worker(new URL("./worker/node.js", import.meta.url), { execArgv: [], env: {} });
  worker.on("message", onMessage);
  worker.on("error", (error: NodeJS.ErrnoException) =>
    onMessage({ type: "stopped", reason: error.code ?? error.name }),
  );
  return { post: (message) => worker.postMessage(message), kill: () => void worker.terminate() };
};

function installedFiles(): PyodideFiles | undefined {
  let index: string;
  try {
    index = path.dirname(createRequire(import.meta.url).resolve("pyodide/package.json"));
  } catch {
    return undefined;
  }
  return {
    index,
    loader: pathToFileURL(path.join(index, "pyodide.mjs")).href,
    glue: pathToFileURL(path.join(index, "pyodide.asm.mjs")).href,
    stdlib: path.join(index, "python_stdlib.zip"),
    lock: path.join(index, "pyodide-lock.json"),
  };
}

/** Nothing, if Pyodide is not installed. */
export function pythonInNode(): PythonRunner | undefined {
  const files = installedFiles();
  return files && new PythonRunner(start, files);
}
