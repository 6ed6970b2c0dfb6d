// The builds: the WebAssembly engine, the package around it, the site, and the native tests.
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";

import { buildWllama } from "../wllama/build.mjs";
import { buildAssets } from "./assets.mjs";
import { announce, findProgram, outputOf, root, run, runPackage } from "./commands.mjs";
import { nativeTools, wasmTools } from "./toolchain.mjs";

export const WASM_BUILD = "build/wasm";
export const NATIVE_BUILD = "build/native";
export const SITE_CONFIG = "web/vite.config.ts";

/** CMake's arguments. When the compiler changes, CMake keeps the old one or drops our options, so start afresh then. */
function configuring(folder, compiler) {
  const cache = path.join(root, folder, "CMakeCache.txt");
  const isStale = existsSync(cache) && !readFileSync(cache, "utf8").includes(`=${compiler}`);
  return [
    "-S",
    ".",
    "-B",
    folder,
    "-G",
    "Ninja",
    "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
    ...(isStale ? ["--fresh"] : []),
  ];
}

async function buildEngine() {
  const env = await wasmTools();
  announce("Building the engine (the first build also compiles Emscripten's system libraries)");
  const emscripten = outputOf("em-config", ["EMSCRIPTEN_ROOT"], env);
  await run("emcmake", ["cmake", ...configuring(WASM_BUILD, emscripten), "-DCMAKE_BUILD_TYPE=Release"], env);
  await run("cmake", ["--build", WASM_BUILD], env);
}

/** Set by a script that runs several tasks on sources that don't change, once the package and the site are built. */
const isBuilt = process.env.MYXO_BUILT === "1";

export async function buildPackage() {
  if (isBuilt) return;
  await buildEngine();
  announce("Building the package");
  await runPackage("tsc", []);
  await buildAssets();
}

export async function buildSite() {
  if (isBuilt) return;
  announce("Building the site");
  await buildWllama(await wasmTools());
  await runPackage("vite", ["build", "--config", SITE_CONFIG]);
}

export function configureNative(env) {
  const compiler = findProgram(["clang++"], env);
  const options = [`-DCMAKE_CXX_COMPILER=${compiler}`, "-DMYXO_SANITIZE=ON"];
  return run("cmake", [...configuring(NATIVE_BUILD, compiler), ...options], env);
}

export async function buildNative(target = "all") {
  const env = await nativeTools();
  announce("Building the native tests, with ASan and UBSan");
  await configureNative(env);
  await run("cmake", ["--build", NATIVE_BUILD, "--target", target], env);
}
