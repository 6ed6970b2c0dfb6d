// Provides the C++ tools and other Nodes. Each export installs what a job lacks, and returns the environment to run that job in.
import path from "node:path";

import { folderOf, installOnce, isInstalled } from "./cache.mjs";
import { BuildError, findProgram, isAtLeast, outputOf, prependToPath, run } from "./commands.mjs";

const EMSCRIPTEN = "4.0.9";
const BINARYEN = "121";
// This release skips system headers, which makes it about four times as fast as the compiler's own, 21.
const CLANG_TIDY = "22";
// The oldest that the package supports, and the newest release.
const NODES = ["20", "26"];

// Emscripten's package brings clang++ too. It also pins a Binaryen that fails at -O3, hence the second prefix.
const compilers = {
  name: "em",
  packages: [`emscripten=${EMSCRIPTEN}`, "clang-format=21", "gtest", "cmake", "ninja"],
};
const binaryen = { name: "binaryen", packages: [`binaryen=${BINARYEN}`] };
const tidy = { name: "tidy", packages: [`clang-tools=${CLANG_TIDY}`, `clang=${CLANG_TIDY}`] };
const emsdk = { name: "emsdk", packages: [`emsdk=${EMSCRIPTEN}`] };

const EMSDK_REPOSITORY = "https://github.com/emscripten-core/emsdk.git";
const INSTALL_MICROMAMBA = '"${SHELL}" <(curl -L https://micro.mamba.pm/install.sh)';

const systemPackages = {
  cmake: { apt: "cmake", brew: "cmake" },
  ninja: { apt: "ninja-build", brew: "ninja" },
  git: { apt: "git", brew: "git" },
  python3: { apt: "python3", brew: "python" },
  "clang++": { apt: "clang libclang-rt-dev libgtest-dev libgmock-dev", brew: "llvm googletest" },
};

function requirePrograms(names) {
  const missing = names.filter((name) => !findProgram([name]));
  if (missing.length === 0) return process.env;
  const [manager, command] = process.platform === "darwin" ? ["brew", "brew install"] : ["apt", "sudo apt-get install"];
  throw new BuildError(`Not found on PATH: ${missing.join(", ")}. To install:
  ${command} ${missing.map((name) => systemPackages[name][manager]).join(" ")}
Or install micromamba, and the set-up will fetch the C++ tools by itself:
  ${INSTALL_MICROMAMBA}`);
}

function findCondaClient() {
  return findProgram(["micromamba", process.env.MAMBA_EXE, "mamba", process.env.CONDA_EXE, "conda"]);
}

const condaCanProvide = (...tools) => tools.every(isInstalled) || findCondaClient() !== undefined;

async function fromConda(tool, env = process.env) {
  if (!condaCanProvide(tool)) {
    throw new BuildError(`The pinned tools come through micromamba, mamba or conda. To install the first:
  ${INSTALL_MICROMAMBA}`);
  }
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

// The linters are never the user's own, because their verdicts change from one release to the next.
export const formatTools = () => fromConda(compilers);
export const tidyTools = (env) => fromConda(tidy, env);

/** Temporal's command, whose `server start-dev` the tests run. */
export const temporalTools = () => fromConda({ name: "temporal", packages: ["temporalio-cli"] });

/** The Nodes that an installed package is tried on, by their paths in MYXO_NODES. */
export async function otherNodes() {
  const programs = [];
  for (const major of NODES) {
    programs.push(findProgram(["node"], await fromConda({ name: `node${major}`, packages: [`nodejs=${major}`] })));
  }
  return { ...process.env, MYXO_NODES: programs.join(path.delimiter) };
}
