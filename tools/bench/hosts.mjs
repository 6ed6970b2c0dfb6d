// Where measurements run. Opening a host gives `call`, which runs a function of hosted/index.mjs there; `callFresh`,
// which does so in a new process or page; and `close`.
import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";

import { findChromium, setUpChromium } from "../build/browser.mjs";
import { root } from "../build/commands.mjs";

const IN_NEW_PROCESS = `const [module, name, args] = JSON.parse(process.argv[1]);
console.log(JSON.stringify(await (await import(module))[name](...args)));`;

/** `module` is a path from this folder. */
export async function callInNewProcess(module, name, ...args) {
  const nodeArgs = ["--input-type=module", "-e", IN_NEW_PROCESS, JSON.stringify([module, name, args])];
  const { stdout } = await promisify(execFile)(process.execPath, nodeArgs, { cwd: import.meta.dirname });
  return JSON.parse(stdout);
}

async function openNode() {
  const measurements = await import("./hosted/index.mjs");
  return {
    title: `Node ${process.versions.node}`,
    call: (name, ...args) => measurements[name](...args),
    callFresh: (...call) => callInNewProcess("./hosted/index.mjs", ...call),
    close() {},
  };
}

async function openChromium() {
  const [{ chromium }, { build, preview }] = await Promise.all([import("playwright-core"), import("vite")]);
  await setUpChromium();
  const site = {
    root: path.join(import.meta.dirname, "hosted"),
    logLevel: "error",
    build: { outDir: path.join(root, "build/bench"), emptyOutDir: true },
  };
  const headers = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
  await build(site);
  const browser = await chromium.launch({ executablePath: findChromium() });
  const server = await preview({ ...site, preview: { host: "127.0.0.1", port: 0, headers } });
  const page = await browser.newPage();
  const reload = () => page.goto(server.resolvedUrls.local[0]);
  const call = (name, ...args) => page.evaluate(([name, args]) => globalThis.measurements[name](...args), [name, args]);
  await reload();
  return {
    title: `Chromium ${parseInt(browser.version())}`,
    call,
    callFresh: (...args) => reload().then(() => call(...args)),
    close: () => Promise.all([browser.close(), server.close()]),
  };
}

export const hosts = { node: openNode, chromium: openChromium };
