// Writes the package's files and workers into dist/assets, each as a module in two forms. `linked` names the file by a
// URL that Vite and webpack follow. `inline` holds it as text, for Node and for bundlers that follow only imports.
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

import { BuildError, root } from "./commands.mjs";

const ASSETS = path.join(root, "dist/assets");

/** By their paths from dist/assets. */
const FILES = {
  engine: "../engine/engine.wasm",
  extended: "../engine/extended.wasm",
  python: "../engine/python.wasm",
  tools: "../engine/tools.wasm",
  emitter: "../engine/emitter.wasm",
  quickjs: "quickjs.wasm",
  "full-prompt": "../../MYXO_PROMPT.md",
  "python-prompt": "../../MYXO_PYTHON_PROMPT.md",
  "short-prompt": "../../MYXO_SHORT_PROMPT.md",
};

const WORKERS = {
  tasks: "dist/worker/tasks/main.js",
  "js-tests": "dist/worker/lc/js-tests-main.js",
  calculator: "dist/worker/lc/calculator-main.js",
};

const QUICKJS = "@jitl/quickjs-wasmfile-release-sync";
/** The packages whose code is in the workers of LC's gates. */
const BUNDLED = [QUICKJS, "quickjs-emscripten-core", "@mixmark-io/domino"];

function write(name, text) {
  const file = path.join(ASSETS, name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, text);
}

async function bundle(entry) {
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    entryPoints: [path.join(root, entry)],
    bundle: true,
    write: false,
    // A worker is sent its binary, so Emscripten's glue needs no address to look for one.
    define: { "import.meta.url": '"file:///"' },
    // Names stay, since the sandbox is given some functions as source text.
    minifyWhitespace: true,
    minifySyntax: true,
    logLevel: "error",
  });
  return outputFiles[0].text;
}

/** The package loads every engine with the small one's JavaScript. */
function requireOneGlue() {
  const glueOf = (name) =>
    readFileSync(path.join(root, `dist/engine/${name}.mjs`), "utf8").replaceAll(`${name}.wasm`, "");
  for (const name of ["extended", "python"]) {
    if (glueOf("engine") !== glueOf(name)) throw new BuildError(`engine.mjs and ${name}.mjs must not differ.`);
  }
}

export async function buildAssets() {
  rmSync(ASSETS, { recursive: true, force: true });
  const licenceOf = (name) => `${name}\n\n${readFileSync(path.join(root, "node_modules", name, "LICENSE"), "utf8")}`;
  write("LICENSES.txt", BUNDLED.map(licenceOf).join("\n\n"));
  copyFileSync(
    path.join(root, "node_modules", QUICKJS, "dist/emscripten-module.wasm"),
    path.join(ASSETS, FILES.quickjs),
  );

  for (const [name, file] of Object.entries(FILES)) {
    const base64 = readFileSync(path.join(ASSETS, file), "base64");
    write(
      `inline/files/${name}.js`,
      `import { bytesOf } from "#inline";\nexport default () => bytesOf("${base64}");\n`,
    );
    write(`linked/files/${name}.js`, `export default () => new URL("../../${file}", import.meta.url);\n`);
  }
  // Where the binary is in the bundle anyway, the largest one serves for all.
  for (const name of ["engine", "extended"])
    write(`inline/files/${name}.js`, 'export { default } from "./python.js";\n');
  requireOneGlue();

  for (const [name, entry] of Object.entries(WORKERS)) {
    const source = await bundle(entry);
    write(`${name}-worker.js`, source);
    write(
      `inline/workers/${name}.js`,
      `import { workerOf } from "#inline";\nexport default workerOf(${JSON.stringify(source)});\n`,
    );
    // Bundlers find a worker by this exact form.
    const worker = `new Worker(new URL("../../${name}-worker.js", import.meta.url), { type: "module" })`;
    write(
      `linked/workers/${name}.js`,
      `import { listenTo } from "../../../wasm/platform/worker.js";\nexport default (listener) => listenTo(${worker}, listener);\n`,
    );
  }
}
