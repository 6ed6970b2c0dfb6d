// The tasks behind package.json's scripts. This folder runs before `npm ci` has, so it imports only Node's own modules.
import { rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";

import { setUpChromium, setUpFirefox } from "./browser.mjs";
import { buildNative, buildPackage, buildSite, NATIVE_BUILD, SITE_CONFIG } from "./builds.mjs";
import { announce, BuildError, isAtLeast, root, run, runPackage } from "./commands.mjs";
import { format, lint } from "./lint.mjs";
import { setUpPackages } from "./packages.mjs";
import { nativeTools, otherNodes, temporalTools } from "./toolchain.mjs";

// The package runs on any Node 20, but Vite and ESLint don't.
const OLDEST_NODE = "20.19";

async function build() {
  await buildPackage();
  await buildSite();
}

async function start(viteArgs) {
  await build();
  announce("Serving the site");
  await runPackage("vite", ["preview", "--config", SITE_CONFIG, "--host", "127.0.0.1", ...viteArgs]);
}

async function testNative(ctestArgs) {
  await buildNative();
  announce("Running the native tests");
  const options = ["--output-on-failure", "--no-tests=error", "--progress", `-j${availableParallelism()}`];
  await run("ctest", ["--test-dir", NATIVE_BUILD, ...options, ...ctestArgs], await nativeTools());
}

async function testPackage(vitestArgs) {
  await setUpChromium();
  await setUpFirefox();
  await build();
  await buildNative("myxo_batch"); // tests/properties compares it with the package.
  const env = await temporalTools();
  announce("Running the package and browser tests");
  await runPackage("vitest", ["run", ...vitestArgs], env);
}

async function testCrashes() {
  await buildPackage();
  const env = { ...(await temporalTools()), MYXO_KILLS: "100" };
  announce("Killing the gateway, and Temporal's workers, at 100 random points each");
  await runPackage("vitest", ["run", "tests/gateway/crashes.test.mjs", "tests/temporal"], env);
}

async function testInstall(vitestArgs) {
  await setUpChromium();
  const env = await otherNodes();
  announce("Building, installing and trying the package, from `npm pack` and from a git URL");
  await runPackage("vitest", ["run", "--config", "tests/package/vitest.config.mjs", ...vitestArgs], env);
}

async function prepareForModel() {
  await setUpChromium();
  await build();
}

async function test(args) {
  if (args.length > 0) {
    throw new BuildError("`npm test` runs everything. To filter, use `npm run test:native` or `npm run test:package`.");
  }
  await testNative([]);
  await testPackage([]);
}

async function bench(args) {
  await buildPackage();
  announce("Running the benchmark");
  await run(process.execPath, ["tools/bench/main.mjs", ...args]);
}

async function fuzz(args) {
  await buildNative("myxo_fuzz");
  await buildPackage();
  await run(process.execPath, ["tests/fuzz/run.mjs", ...args]);
}

/** Builds dist/ from nothing, so that no file of an older build is shipped. */
async function prepare() {
  rmSync(path.join(root, "dist"), { recursive: true, force: true });
  await buildPackage();
}

/**
 * `prepare` is the only script that npm runs on a git dependency, but npm also runs it after `npm ci` in a clone.
 * There a build is unwanted: each task builds what it needs.
 */
function isBeingShipped() {
  const { npm_command: command, npm_config_global: global, npm_config_local_prefix: project } = process.env;
  return command === "pack" || command === "publish" || global === "true" || project !== root;
}

const tasks = {
  build,
  start,
  test,
  "test:native": testNative,
  "test:package": testPackage,
  "test:install": testInstall,
  "test:crashes": testCrashes,
  "pretest:model": prepareForModel,
  lint,
  format,
  bench,
  fuzz,
  prepare,
};

async function main(name, ...args) {
  if (!Object.hasOwn(tasks, name)) throw new BuildError(`Name a task: ${Object.keys(tasks).join(", ")}.`);
  if (name === "prepare" && !isBeingShipped()) return;
  if (process.platform === "win32") throw new BuildError("On Windows, build inside WSL. To install it: wsl --install");
  if (!isAtLeast(process.version, OLDEST_NODE)) {
    throw new BuildError(`Building needs Node ${OLDEST_NODE} or later, but this is ${process.version}.`);
  }
  await setUpPackages();
  await tasks[name](args);
}

try {
  await main(...process.argv.slice(2));
} catch (error) {
  if (!(error instanceof BuildError)) throw error;
  console.error(`\n${error.message}`);
  process.exitCode = 1;
}
