// What must hold of the package however it was installed. The tests run in order, as a user's project would grow.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";

import * as esbuild from "esbuild";
import * as vite from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";
import webpack from "webpack";

import { root } from "../../tools/build/commands.mjs";
import { serveFolders } from "../browser/site-server.mjs";
import { Site, test } from "../browser/site.mjs";
import { BLOCKS, isBrowserProgram, isNodeProgram } from "../docs/pages.mjs";
import { expectRealServersWork } from "../gateway/real-servers.mjs";
import { install, manifest, newFolder, outputIn } from "./project.mjs";

const SCRIPTS_GIVE = {
  ledger: ["done", "refused"],
  stoppedBy: "fence",
  gathered: [9, 16],
  onWorkers: [true, true],
  formatted: "emit 1\n",
  prompt: expect.stringMatching(/reinforce[^]*pay/),
};

const CLAMP = path.join(root, "examples/lc/Synthesis/Clamp");
const CLAMP_FILES = Object.fromEntries(
  readdirSync(CLAMP).map((name) => [name, readFileSync(path.join(CLAMP, name), "utf8")]),
);

const PAGE = '<!doctype html><link rel="icon" href="data:,"><script src="main.js"></script>';

const GATES_GIVE = { outcome: "Accepted", draftsLeft: 0, calculator: expect.stringContaining("12345") };

async function expectPageWorks(browser, url) {
  const site = await Site.start(browser, url);
  await site.page.goto(url);
  expect(await site.page.evaluate(() => globalThis.tryScripts())).toEqual(SCRIPTS_GIVE);
  const flow = await site.page.evaluate((files) => globalThis.tryFlow(files), CLAMP_FILES);
  expect(flow).toEqual(GATES_GIVE);
  await site.close();
}

async function serve(folder) {
  const host = await serveFolders({ "/": folder });
  onTestFinished(() => host.close());
  return `${host.origin}/`;
}

/** `source()` gives what to `npm install`, and `nodes` are the programs to run it with. Minifying is most of webpack's time. */
export function testInstalled(source, { nodes, minimize }) {
  let project;

  beforeAll(async () => {
    project = newFolder();
    cpSync(path.join(import.meta.dirname, "app"), project, { recursive: true });
    writeFileSync(path.join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
    await install(project, await source());
  });
  afterAll(() => rmSync(project, { recursive: true }));

  test("brings no optional package", () => {
    const { packages } = JSON.parse(readFileSync(path.join(project, "package-lock.json"), "utf8"));
    const names = Object.keys(packages).map((folder) => folder.replace(/.*node_modules\//, ""));
    expect(names).toEqual(expect.arrayContaining([manifest.name, ...Object.keys(manifest.dependencies)]));
    expect(names.filter((name) => /wllama|quickjs|domino|pyodide|temporalio/.test(name))).toEqual([]);
  });

  describe.for(nodes)("under %s", (node) => {
    const printedBy = (program) => outputIn(project, node, ["--input-type=module", "--eval", program]);

    test("runs a fenced script and a gather", async () => {
      const program = `import { tryScripts } from "./src/scripts.mjs"; console.log(JSON.stringify(await tryScripts()))`;
      expect(JSON.parse(await printedBy(program))).toEqual(SCRIPTS_GIVE);
    });

    // The checkout has every development package, so only here does one that should be a dependency show.
    test("every entry point and every part of the command finds its imports", async () => {
      const entries = Object.keys(manifest.exports).filter(
        (entry) => manifest.exports[entry].default && entry !== "./temporal",
      );
      const tools = "./node_modules/myxo-wasm/dist/tools/";
      const parts = readdirSync(path.join(project, tools), { recursive: true }).filter(
        (file) => /(?<!main|page)\.js$/.test(file) && !file.includes("worker"),
      );
      const modules = [
        ...entries.map((entry) => path.posix.join(manifest.name, entry)),
        ...parts.map((file) => tools + file),
      ];
      expect(
        await printedBy(`for (const name of ${JSON.stringify(modules)}) await import(name); console.log("ok")`),
      ).toBe("ok\n");
    });

    test("its gateway takes a script from one real server to another, after approval", async () => {
      await expectRealServersWork([node, path.join(project, "node_modules/.bin/myxo")]);
    });

    test("has the command", async () => {
      writeFileSync(path.join(project, "hello.myx"), "emit 6 * 7");
      expect(await outputIn(project, node, ["node_modules/.bin/myxo", "hello.myx"])).toBe("42\n");
    });
  });

  describe("bundled for Node with no configuration, it runs those and an LC flow, far from node_modules", () => {
    const entry = () => path.join(project, "src/server.mjs");
    const byEsbuild = (format) => (outfile) =>
      esbuild.build({ entryPoints: [entry()], bundle: true, platform: "node", format, outfile });
    const byVite = (outfile) =>
      vite.build({
        root: project,
        logLevel: "error",
        ssr: { noExternal: true },
        build: { ssr: entry(), outDir: path.dirname(outfile) },
      });

    test.for([
      ["esbuild, as an ES module", "server.mjs", byEsbuild("esm")],
      ["esbuild, as CommonJS", "server.cjs", byEsbuild("cjs")],
      ["Vite, for SSR", "server.js", byVite],
    ])("by %s", async ([, name, bundle]) => {
      const elsewhere = newFolder();
      onTestFinished(() => rmSync(elsewhere, { recursive: true }));
      await bundle(path.join(elsewhere, name));
      writeFileSync(path.join(elsewhere, "package.json"), JSON.stringify({ type: "module" }));
      const printed = await outputIn(elsewhere, nodes[0], [name, JSON.stringify(CLAMP_FILES)]);
      expect(JSON.parse(printed)).toEqual([SCRIPTS_GIVE, GATES_GIVE]);
    });
  });

  describe("the manual's examples and the declarations pass `tsc --strict`", () => {
    test.for([
      ["Node's types alone", isNodeProgram, ["--lib", "es2022", "--types", "node"]],
      ["a browser's", isBrowserProgram, ["--lib", "es2022,dom", "--types", "vite/client", "--skipLibCheck"]],
    ])("with %s", async ([, isWanted, flags]) => {
      const files = BLOCKS.filter(isWanted).map(({ path: page, title, source }) => {
        const name = `${page.replace(/\W/g, "-")}-${/\d+/.exec(title)[0]}.mts`;
        writeFileSync(path.join(project, name), source);
        return name;
      });
      const tools = path.join(root, "node_modules");
      const common = [
        "--noEmit",
        "--strict",
        "--target",
        "es2022",
        "--module",
        "nodenext",
        "--typeRoots",
        `${tools}/@types,${tools}`,
      ];
      const tsc = path.join(tools, "typescript/bin/tsc");
      expect(await outputIn(project, process.execPath, [tsc, ...common, ...flags, ...files])).toBe("");
    });
  });

  describe("in Chromium, with no configuration, it runs those and an LC flow", () => {
    test("built by Vite", async ({ browser }) => {
      await vite.build({ root: project, logLevel: "error" });
      await expectPageWorks(browser, await serve(path.join(project, "dist")));
    });

    test("served by Vite for development", async ({ browser }) => {
      const server = await vite.createServer({
        root: project,
        logLevel: "error",
        server: { host: "127.0.0.1", port: 0 },
      });
      onTestFinished(() => server.close());
      await expectPageWorks(browser, (await server.listen()).resolvedUrls.local[0]);
    });

    test("built by esbuild", async ({ browser }) => {
      const built = path.join(project, "esbuilt");
      const entryPoints = [path.join(project, "src/index.js")];
      const { warnings } = await esbuild.build({ entryPoints, bundle: true, outfile: path.join(built, "main.js") });
      expect(warnings).toEqual([]);
      writeFileSync(path.join(built, "index.html"), PAGE);
      await expectPageWorks(browser, await serve(built));
    });

    test("built by webpack", async ({ browser }) => {
      const built = path.join(project, "packed");
      const stats = await promisify(webpack)({
        context: project,
        mode: "production",
        output: { path: built },
        optimization: { minimize },
      });
      const { errors, warnings } = stats.toJson("errors-warnings");
      expect(errors).toEqual([]);
      // webpack advises against any file over 244 KiB, and notes that the model runtime is absent.
      const faults = warnings.filter(({ message }) => !/size limit|performance recommendations|@wllama/.test(message));
      expect(faults).toEqual([]);
      writeFileSync(path.join(built, "index.html"), PAGE);
      await expectPageWorks(browser, await serve(built));
    });
  });
}
