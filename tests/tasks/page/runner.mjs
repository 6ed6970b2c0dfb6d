// The worker that runs scripts for the page, on the workers that the page lends it, if any.
import * as myxo from "myxo-wasm";

import * as scripts from "../scripts.mjs";

let borrowed;

globalThis.onmessage = async ({ data: { port, name, args } }) => {
  try {
    if (port) return void (borrowed = myxo.borrowWorkers(port));
    await Promise.all([borrowed, myxo.init()]);
    globalThis.postMessage({ result: await scripts[name](myxo, ...args) });
  } catch (thrown) {
    globalThis.postMessage({ thrown: String(thrown) });
  }
};
