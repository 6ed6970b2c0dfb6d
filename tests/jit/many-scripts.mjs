// Compiles 10,000 different scripts, and prints the memory in use after the first fifth and after the last.
import { setTimeout } from "node:timers/promises";
import { execute, init } from "myxo-wasm";

import { watchMemories } from "../api/engine-memory.mjs";
import { watchCompiling } from "./modules.mjs";

const memories = watchMemories();
await init();
const { sizes } = watchCompiling();
let next = 0;

let alive = 0;
const collected = new FinalizationRegistry(() => alive--);
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, given) {
    const instance = new Instance(...given);
    alive++;
    collected.register(instance);
    return instance;
  },
});

async function usageAfter(count) {
  for (const end = next + count; next < end; next++) {
    const source = `seed total = 0\nfor each i in range(100) { total = total + i % 7 * ${next} }\nreport total`;
    const { value } = await execute(source, { jit: "always" });
    if (value !== 295 * next) throw new Error(`script ${next} gave ${value}`);
  }
  globalThis.gc();
  await setTimeout(50);
  const { rss, heapUsed } = process.memoryUsage();
  return { rss, heapUsed, alive, engine: memories[0].buffer.byteLength };
}

console.log(JSON.stringify({ early: await usageAfter(2000), late: await usageAfter(8000), compiled: sizes.length }));
