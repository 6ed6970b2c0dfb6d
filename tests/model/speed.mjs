// Times GGUF files in Chromium on two threads, with the site's kernels and with wllama's own binary.
//   npm run build && node tests/model/speed.mjs FILE.gguf...
/* global site */
import path from "node:path";

import { withModelInChromium } from "./in-chromium.mjs";

/** Runs in the page, and gives tokens a second. */
async function measure(isStock) {
  const store = site.modelsWith({ threads: 2, gpu: false, ...(isStock && { wasmUrl: site.stockWasmUrl }) });
  const model = await store.load((await store.list())[0].id);
  const content = "The tide comes in, and the tide goes out. ".repeat(isStock ? 2 : 12);
  await site.ask(model, { maxTokens: 4 });
  const times = [];
  let reading;
  await site.ask(model, {
    messages: [{ role: "user", content }],
    grammar: 'root ::= " one"{200}',
    maxTokens: isStock ? 8 : 24,
    onReading: (progress) => (reading = progress),
    onText: () => times.push(performance.now()),
  });
  await model.dispose();
  return {
    reads: (1000 * (reading.read - reading.cached)) / reading.ms,
    writes: (1000 * (times.length - 1)) / (times.at(-1) - times[0]),
  };
}

for (const gguf of process.argv.slice(2)) {
  await withModelInChromium(gguf, async (page) => {
    const [own, stock] = [await page.evaluate(measure, false), await page.evaluate(measure, true)];
    for (const kind of ["reads", "writes"]) {
      const figures = `${own[kind].toFixed(1)} tokens a second, ${(own[kind] / stock[kind]).toFixed(1)} times wllama's own`;
      console.log(`${path.basename(gguf)} ${kind} ${figures}`);
    }
  });
}
