// The builds: the WebAssembly engine, the package around it, the site, and the native tests.
import { announce, run, runPackage } from "./commands.mjs";
import { nativeTools, wasmTools } from "./toolchain.mjs";

export const WASM_BUILD = "build/wasm";
export const NATIVE_BUILD = "build/native";
export const SITE_CONFIG = "web/vite.config.ts";

const configuring = (folder) => ["-S", ".", "-B", folder, "-G", "Ninja", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"];

async function buildEngine() {
  const env = await wasmTools();
  announce("Building the engine (the first build also compiles Emscripten's system libraries)");
  await run("emcmake", ["cmake", ...configuring(WASM_BUILD), "-DCMAKE_BUILD_TYPE=Release"], env);
  await run("cmake", ["--build", WASM_BUILD], env);
}

export async function buildPackage() {
  await buildEngine();
  announce("Building the package");
  await runPackage("tsc", []);
}

export async function buildSite() {
  announce("Building the site");
  await runPackage("vite", ["build", "--config", SITE_CONFIG]);
}

export function configureNative(env) {
  return run("cmake", [...configuring(NATIVE_BUILD), "-DCMAKE_CXX_COMPILER=clang++", "-DMYXO_SANITIZE=ON"], env);
}

export async function buildNative() {
  const env = await nativeTools();
  announce("Building the native tests, with ASan and UBSan");
  await configureNative(env);
  await run("cmake", ["--build", NATIVE_BUILD], env);
}
