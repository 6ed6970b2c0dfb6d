// Runs the linters and the formatters. Their rules are in their own files at the repository's root.
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";

import { buildPackage, configureNative, NATIVE_BUILD, WASM_BUILD } from "./builds.mjs";
import { announce, BuildError, outputOf, root, run, runPackage } from "./commands.mjs";
import { importFaults, readSources } from "./imports.mjs";
import { formatTools, nativeTools, tidyTools, wasmTools } from "./toolchain.mjs";

function cppFiles() {
  return ["core", "wasm", "tests", "tools"]
    .flatMap((folder) => readdirSync(path.join(root, folder), { recursive: true }).map((file) => `${folder}/${file}`))
    .filter((file) => /\.(cpp|h)$/.test(file));
}

async function clangFormat(...args) {
  await run("clang-format", [...args, ...cppFiles()], await formatTools());
}

async function clangTidy(build, args, env) {
  await run("run-clang-tidy", ["-p", build, "-quiet", `-j${availableParallelism()}`, ...args], await tidyTools(env));
}

async function tidyNativeCode() {
  const env = await nativeTools();
  await configureNative(env);
  await clangTidy(NATIVE_BUILD, [], env);
}

/** The bindings compile only for WebAssembly, and clang-tidy has to be told the flags that em++ adds. */
async function tidyBindings() {
  const env = await wasmTools();
  const sysroot = path.join(outputOf("em-config", ["CACHE"], env), "sysroot");
  const flags = ["--target=wasm32-unknown-emscripten", `--sysroot=${sysroot}`, `-isystem${sysroot}/include/compat`];
  await clangTidy(WASM_BUILD, [...flags.map((flag) => `-extra-arg=${flag}`), "/wasm/bindings/"], env);
}

function checkImports() {
  const faults = importFaults(readSources(root));
  if (faults.length > 0) throw new BuildError(faults.join("\n"));
}

/** Quickest first. One that `needsPackage` reads the engine's generated types or its compile commands. */
const linters = {
  imports: { check: checkImports },
  prettier: { check: () => runPackage("prettier", ["--check", "."]) },
  "clang-format": { check: () => clangFormat("--dry-run", "--Werror") },
  tsc: { needsPackage: true, check: () => runPackage("tsc", ["--project", "web"]) },
  eslint: { needsPackage: true, check: () => runPackage("eslint", ["--max-warnings=0"]) },
  "clang-tidy-bindings": { needsPackage: true, check: tidyBindings },
  "clang-tidy": { check: tidyNativeCode },
};

/** Runs the named linters, or all of them. One that fails doesn't stop the rest. */
export async function lint(names) {
  const known = Object.keys(linters);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new BuildError(`There is no linter "${unknown}". Choose from: ${known.join(", ")}.`);

  const chosen = names.length > 0 ? names : known;
  // This is also where tsc checks the package's own source.
  if (chosen.some((name) => linters[name].needsPackage)) await buildPackage();

  const failures = [];
  async function inTurn(names) {
    for (const name of names) {
      announce(`Linting with ${name}`);
      try {
        await linters[name].check();
      } catch (error) {
        if (!(error instanceof BuildError)) throw error;
        failures.push(`${name}: ${error.message}`);
      }
    }
  }
  // The JavaScript linters use one core, so those for C++ run beside them.
  const isForCpp = (name) => name.startsWith("clang");
  await Promise.all([inTurn(chosen.filter(isForCpp)), inTurn(chosen.filter((name) => !isForCpp(name)))]);
  if (failures.length > 0) throw new BuildError(failures.join("\n"));
}

export async function format() {
  announce("Formatting");
  await clangFormat("-i");
  await runPackage("prettier", ["--write", "--list-different", "."]);
}
