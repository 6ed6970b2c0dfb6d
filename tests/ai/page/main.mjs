// Sets up wllama as a site would, and puts it where the tests can reach it.
/* global document */
import compatWorkerUrl from "@wllama/wllama-compat/wasm/wllama.js?url";
import stockWasmUrl from "@wllama/wllama/esm/wasm/wllama.wasm?url";
import { wllamaModels } from "myxo-wasm/ai";
import { memoryProject, runFlow } from "myxo-wasm/lc";

import compatWasmUrl from "../../../build/wllama-compat/wllama.wasm?url";
import wasmUrl from "../../../build/wllama/wllama.wasm?url";

const compat = { wasmUrl: compatWasmUrl, workerUrl: compatWorkerUrl };
const modelsWith = (options) => wllamaModels({ wasmUrl, compat, threads: 1, ...options });

/** Every file in the origin's storage, finished or not. */
async function storedFiles(folder) {
  const names = [];
  for await (const entry of (folder ?? (await navigator.storage.getDirectory())).values()) {
    names.push(...(entry.kind === "file" ? [entry.name] : await storedFiles(entry)));
  }
  return names;
}

globalThis.site = {
  models: modelsWith(),
  modelsWith,
  stockWasmUrl,
  memoryProject,
  runFlow,
  storedFiles,
  chosenFile: () => document.querySelector("input").files[0],
  ask: (model, request) =>
    model.generate({
      messages: [{ role: "user", content: "Hello" }],
      maxTokens: 40,
      temperature: 0.8,
      seed: 1,
      signal: new AbortController().signal,
      ...request,
    }),
  /** An error loses its own fields on the way out of the page. */
  failureOf: (promise) =>
    promise.then(
      () => "no failure",
      ({ name, code, message }) => ({ name, code, message }),
    ),
};
