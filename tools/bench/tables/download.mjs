// What a page downloads to run a script: a minified Vite bundle of one import, with its binary, gzipped.
import { gzipSync } from "node:zlib";

import { root } from "../../build/commands.mjs";
import { printHeader, printRow } from "../table.mjs";

const ENTRIES = {
  myxo: 'export { execute } from "myxo-wasm";',
  lua: 'export { LuaFactory } from "wasmoon"; export { default } from "wasmoon/dist/glue.wasm?url";',
  quickjs: `export { newQuickJSWASMModuleFromVariant } from "quickjs-emscripten-core";
    export { default } from "@jitl/quickjs-wasmfile-release-sync";`,
};

async function bundle(code) {
  const { build } = await import("vite");
  const input = `${root}/entry.js`;
  const { output } = await build({
    root,
    configFile: false,
    logLevel: "error",
    plugins: [
      { name: "entry", resolveId: (id) => (id === input ? id : null), load: (id) => (id === input ? code : null) },
    ],
    build: { write: false, rolldownOptions: { input, preserveEntrySignatures: "strict" } },
  });
  return output;
}

const gzippedKb = (files) => files.reduce((sum, file) => sum + gzipSync(file, { level: 9 }).length, 0) / 1000;

export async function reportDownload() {
  printHeader("Download", "JavaScript kB", "binary kB", "in all kB");
  for (const [name, code] of Object.entries(ENTRIES)) {
    const files = await bundle(code);
    // A task worker's script is an asset too, but only a `gather` fetches it. Likewise the library for schemas,
    // the larger engines, and the emitter.
    const script = gzippedKb(
      files
        .filter(({ type, isDynamicEntry }) => type === "chunk" && !(name === "myxo" && isDynamicEntry))
        .map(({ code }) => code),
    );
    const isFetched = ({ fileName }) => fileName.endsWith(".wasm") && !/extended|python|emitter/.test(fileName);
    const binary = gzippedKb(files.filter(isFetched).map(({ source }) => source));
    printRow(name, ...[script, binary, script + binary].map((kb) => kb.toFixed(1)));
  }
}
