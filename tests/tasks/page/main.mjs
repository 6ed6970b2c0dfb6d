// Offers the tests one function, which calls a function of scripts.mjs on the page or in a runner worker.
/* global Worker */
import * as myxo from "myxo-wasm";

import * as scripts from "../scripts.mjs";

/** Every worker that this page has started, so that a test can count them or end one. */
const workers = (globalThis.workers = []);
globalThis.Worker = class extends Worker {
  constructor(...args) {
    super(...args);
    workers.push(this);
  }
};

let runner;

function startRunner(isLent) {
  runner = new Worker(new URL("./runner.mjs", import.meta.url), { type: "module" });
  workers.pop();
  if (!isLent) return;
  const { port } = myxo.lendWorkers();
  runner.postMessage({ port }, [port]);
}

globalThis.call = async (place, name, ...args) => {
  if (place === "page") {
    await myxo.init();
    return scripts[name](myxo, ...args);
  }
  if (!runner) startRunner(place === "runner");
  return new Promise((resolve, reject) => {
    runner.onmessage = ({ data }) => (data.thrown ? reject(new Error(data.thrown)) : resolve(data.result));
    runner.onerror = ({ message }) => reject(new Error(message));
    runner.postMessage({ name, args });
  });
};
