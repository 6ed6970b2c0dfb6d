// Provides the C++ tools. Each export installs what a job lacks, and returns the environment to run that job in.
import path from "node:path";

import { folderOf, installOnce, isInstalled } from "./cache.mjs";
import { BuildError, findProgram, isAtLeast, outputOf, prependToPath, run } from "./commands.mjs";

const EMSCRIPTEN = "4.0.9";
const BINARYEN = "121";
const CLANG_FORMAT = "21";
// The first release that skips system headers, which makes it about four times as fast.
const CLANG_TIDY = "22";

// Emscripten's package brings clang++ too. It also pins a Binaryen that fails at -O3, hence the second prefix.
const compilers = {
  name: "em",
  packages: [`emscripten=${EMSCRIPTEN}`, `clang-format=${CLANG_FORMAT}`, "gtest", "cmake", "ninja"],
};
const binaryen = { name: "binaryen", packages: [`binaryen=${BINARYEN}`] };
const tidy = { name: "tidy", packages: [`clang-tools=${CLANG_TIDY}`, `clang=${CLANG_TIDY}`] };
const emsdk = { name: "emsdk", packages: [`emsdk=${EMSCRIPTEN}`] };

const EMSDK_REPOSITORY = "https://github.com/emscripten-core/emsdk.git";
const GET_CONDA_CLIENT = `Or install micromamba, and the set-up will fetch the C++ tools by itself:
  "\${SHELL}" <(curl -L micro.mamba.pm/install.sh)`;

const systemPackages = {
  cmake: { apt: "cmake", brew: "cmake" },
  ninja: { apt: "ninja-build", brew: "ninja" },
  git: { apt: "git", brew: "git" },
  python3: { apt: "python3", brew: "python" },
  "clang++": { apt: "clang libclang-rt-dev libgtest-dev libgmock-dev", brew: "llvm googletest" },
  "clang-format": { apt: `clang-format-${CLANG_FORMAT}`, brew: `llvm@${CLANG_FORMAT}` },
  "run-clang-tidy": { apt: `clang-tidy-${CLANG_TIDY}`, brew: `llvm@${CLANG_TIDY}` },
};

function requirePrograms(names, env = process.env) {
  const missing = names.filter((name) => !findProgram([name], env));
  if (missing.length === 0) return env;
  const [manager, command] = process.platform === "darwin" ? ["brew", "brew install"] : ["apt", "sudo apt-get install"];
  const packages = missing.map((name) => systemPackages[name][manager]).join(" ");
  throw new BuildError(
    `Not found on PATH: ${missing.join(", ")}. To install:\n  ${command} ${packages}\n${GET_CONDA_CLIENT}`,
  );
}

function findCondaClient() {
  return findProgram(["micromamba", process.env.MAMBA_EXE, "mamba", process.env.CONDA_EXE, "conda"]);
}

const condaCanProvide = (...tools) => tools.every(isInstalled) || findCondaClient() !== undefined;

async function fromConda(tool, env = process.env) {
  const channel = ["--override-channels", "--channel", "conda-forge"];
  await installOnce(tool, (folder) =>
    run(findCondaClient(), ["create", "--yes", "--prefix", folder, ...channel, ...tool.packages]),
  );
  return prependToPath(path.join(folderOf(tool), "bin"), env);
}

async function fromEmsdk() {
  requirePrograms(["cmake", "ninja", "git", "python3"]);
  await installOnce(emsdk, async (folder) => {
    await run("git", ["clone", "--depth=1", `--branch=${EMSCRIPTEN}`, EMSDK_REPOSITORY, folder]);
    await run(path.join(folder, "emsdk"), ["install", EMSCRIPTEN]);
    await run(path.join(folder, "emsdk"), ["activate", EMSCRIPTEN]);
  });
  const env = prependToPath(path.join(folderOf(emsdk), "upstream", "emscripten"));
  return { ...env, EM_CONFIG: path.join(folderOf(emsdk), ".emscripten") };
}

/** The pinned Emscripten or a later one of the same major version, with a Binaryen that it can optimize with. */
function hasSuitableEmscripten() {
  const version = outputOf("emcc", ["-dumpversion"]);
  if (!isAtLeast(version, EMSCRIPTEN) || parseInt(version) !== parseInt(EMSCRIPTEN)) return false;
  const optimizer = path.join(outputOf("em-config", ["BINARYEN_ROOT"]) ?? "", "bin", "wasm-opt");
  return isAtLeast(outputOf(optimizer, ["--version"]), BINARYEN);
}

/** Emscripten, CMake and Ninja: the user's own, else from conda-forge, else by emsdk. */
export async function wasmTools() {
  const buildTools = ["cmake", "ninja"];
  const hasEmscripten = hasSuitableEmscripten();
  if (hasEmscripten && buildTools.every((name) => findProgram([name]))) return process.env;
  if (condaCanProvide(compilers, binaryen)) {
    const env = await fromConda(compilers);
    await fromConda(binaryen);
    return { ...env, EM_BINARYEN_ROOT: folderOf(binaryen) };
  }
  return hasEmscripten ? requirePrograms(buildTools) : fromEmsdk();
}

/** clang++ with its sanitizers, GoogleTest, CMake and Ninja. */
export async function nativeTools() {
  return condaCanProvide(compilers) ? fromConda(compilers) : requirePrograms(["clang++", "cmake", "ninja"]);
}

export async function formatTools() {
  return condaCanProvide(compilers) ? fromConda(compilers) : requirePrograms(["clang-format"]);
}

/** `env` with clang-tidy added. */
export async function tidyTools(env) {
  return condaCanProvide(tidy) ? fromConda(tidy, env) : requirePrograms(["run-clang-tidy"], env);
}
