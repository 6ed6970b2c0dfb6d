// Makes 100,000 runs that end in ten ways, and prints the memory in use after the first tenth and after the last.
import { compile, execute, init } from "myxo-wasm";

import { watchMemories } from "./engine-memory.mjs";

const memories = watchMemories();
await init();

const natives = { echo: ([value]) => value, later: async ([value]) => value, never: () => new Promise(() => {}) };
const compiled = compile("needs later\nreport await(spawn later({ list: [1, 2] }))");
const { signal } = new AbortController();

function cancelled() {
  const controller = new AbortController();
  const never = () => (queueMicrotask(() => controller.abort()), natives.never());
  return execute("needs never\nnever()", { natives: { never }, signal: controller.signal });
}

const KINDS = [
  () => execute(compiled, { natives, signal }),
  () => execute('emit "unclosed'),
  () => execute('seed m = { a: [1] }\nm["a"][1]'),
  () => execute('fail { why: repeat("no", 50) }'),
  () => execute("needs echo(max 1)\necho(1)\necho(2)", { natives }),
  () => execute("needs odd\nodd()", { natives: { odd: () => 1n } }),
  () => execute("reinforce live { }", { maxSteps: 50 }),
  () => execute('seed s = "ab"\nreinforce live { s = s + s }', { maxMemory: 20_000 }),
  () => execute("emit 1", { output: () => Symbol() + "" }),
  cancelled,
];

const endings = {};

async function usageAfter(rounds) {
  for (let round = 0; round < rounds; round++) {
    for (const kind of KINDS) {
      const ending = await kind().then(
        ({ error }) => error?.code ?? "ok",
        () => "rejected",
      );
      endings[ending] = (endings[ending] ?? 0) + 1;
    }
  }
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  // The last word ever written shows a leak long before the memory has to grow.
  const engineBytes = 4 * new Uint32Array(memories[0].buffer).findLastIndex(Boolean);
  return { engines: memories.length, engineBytes, hostBytes: heapUsed + arrayBuffers };
}

const early = await usageAfter(1000);
const late = await usageAfter(9000);
console.log(JSON.stringify({ endings, early, late }));
