// Makes build/wllama/ and build/wllama-compat/: wllama's two binaries, with SIMD kernels in place of their scalar ones.
// Building all of llama.cpp for that would take many minutes, and would need WebGPU's sources too.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

import { root, run } from "../build/commands.mjs";
import { splice } from "./splice.mjs";

const BINARIES = [
  { name: "wllama", from: "@wllama/wllama/esm/wasm/wllama.wasm", flags: ["-sMEMORY64"] },
  { name: "wllama-compat", from: "@wllama/wllama-compat/wasm/wllama.wasm", flags: [] },
];

export async function buildWllama(env) {
  for (const { name, from, flags } of BINARIES) {
    const folder = path.join(root, "build", name);
    mkdirSync(folder, { recursive: true });
    const objectFile = path.join(folder, "kernels.o");
    const source = path.join(import.meta.dirname, "kernels.cpp");
    await run("em++", ["-c", "-std=c++20", "-O3", "-msimd128", "-Wall", ...flags, source, "-o", objectFile], env);
    const binary = splice(readFileSync(path.join(root, "node_modules", from)), readFileSync(objectFile));
    writeFileSync(path.join(folder, "wllama.wasm"), binary);
  }
}
