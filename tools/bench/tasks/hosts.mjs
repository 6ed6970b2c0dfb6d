// Where the task pool is measured. `open` gives `call`, which runs a function of measurements.mjs in a fresh process
// or page, and `close`.
import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";

import { findChromium, setUpChromium } from "../../build/browser.mjs";
import { root } from "../../build/commands.mjs";

const IN_NODE = `const [name, args] = JSON.parse(process.argv[1]);
const measurements = await import("./measurements.mjs");
console.log(JSON.stringify(await measurements[name](...args)));`;

function openNode() {
  return {
    async call(name, ...args) {
      const nodeArgs = ["--input-type=module", "-e", IN_NODE, JSON.stringify([name, args])];
      const { stdout } = await promisify(execFile)(process.execPath, nodeArgs, { cwd: import.meta.dirname });
      return JSON.parse(stdout);
    },
    close() {},
  };
}

async function openChromium() {
  const [{ chromium }, { build, preview }] = await Promise.all([import("playwright-core"), import("vite")]);
  await setUpChromium();
  const site = {
    root: import.meta.dirname,
    logLevel: "error",
    build: { outDir: path.join(root, "build/bench"), emptyOutDir: true },
  };
  const headers = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
  await build(site);
  const browser = await chromium.launch({ executablePath: findChromium() });
  const server = await preview({ ...site, preview: { host: "127.0.0.1", port: 0, headers } });
  const page = await browser.newPage();
  return {
    async call(name, ...args) {
      await page.goto(server.resolvedUrls.local[0]);
      return page.evaluate(([name, args]) => globalThis.measurements[name](...args), [name, args]);
    },
    close: () => Promise.all([browser.close(), server.close()]),
  };
}

export const hosts = [
  { name: "node", open: openNode },
  { name: "chromium", open: openChromium },
];
