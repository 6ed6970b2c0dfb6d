// Holds every import and #include to one direction, so that no folders or files depend on each other in a circle.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

/** From the bottom up. A file may import from its own layer and those above it in this list. The longest match counts. */
const LAYERS = [
  "core/base/",
  ...[
    "syntax",
    "object",
    "bytecode",
    "compiler",
    "fence",
    "vm",
    "jit",
    "builtins",
    "library",
    "host",
    "format",
    "analysis",
    "editor",
    "python/syntax",
    "python/objects",
    "python/builtins",
    "python/compiler",
    "python",
  ].map((name) => `core/myxo/${name}/`),
  ...["syntax", "checker", "runtime", "targets"].map((name) => `core/lc/${name}/`),
  "wasm/bindings/",
  "wasm/types.ts",
  ...["base", "platform", "engine", "tasks", "mcp", "journal", "fence", "run"].map((name) => `wasm/${name}/`),
  "wasm/index.ts",
  "wasm/journal/store/",
  "wasm/temporal/",
  ...["polyglot", "editor", "ai/models", "ai/write"].map((name) => `wasm/${name}/`),
  "wasm/ai/index.ts",
  ...["language", "evaluators", "flow", "projects"].map((name) => `wasm/lc/${name}/`),
  "wasm/lc/index.ts",
  ...["tasks", "playground", "lc/quickjs", "lc/js-tests", "lc/calculator", "lc"].map((name) => `worker/${name}/`),
  ...[
    "eval/tasks",
    "eval/scoring",
    "eval/python",
    "eval/python/worker",
    "eval",
    "lsp",
    "gateway",
    "approvals",
    "cli",
  ].map((name) => `tools/${name}/`),
  "web/",
];

const ROOTS = [
  "core",
  "wasm",
  "worker",
  "tools/eval",
  "tools/lsp",
  "tools/gateway",
  "tools/approvals",
  "tools/cli",
  "web",
];
const SOURCE = /\.(cpp|h|inc|c?ts|tsx)$/;

function layerOf(file) {
  const matches = LAYERS.filter((layer) => file.startsWith(layer));
  return LAYERS.indexOf(matches.sort((a, b) => b.length - a.length)[0]);
}

/** Packages, and the URL by which a worker is started, are not among these. */
function importsOf(file, sources) {
  const text = sources.get(file);
  const included = Array.from(text.matchAll(/^#include "(.+)"/gm), ([, name]) => [
    `core/${name}`,
    path.posix.join(file, "..", name),
  ]);
  const imported = Array.from(text.matchAll(/(?:from |import ?\(?)"(\.[^"]*)"/g), ([, name]) => {
    const stem = path.posix.join(file, "..", name).replace(/\.c?js$/, "");
    return ["", ".ts", ".tsx", ".cts"].map((ending) => stem + ending);
  });
  return [...included, ...imported].flatMap((candidates) => candidates.find((each) => sources.has(each)) ?? []);
}

function cyclesIn(graph) {
  const [cycles, finished, trail] = [[], new Set(), []];
  function visit(node) {
    if (trail.includes(node)) cycles.push([...trail.slice(trail.indexOf(node)), node].join(" → "));
    if (trail.includes(node) || finished.has(node)) return;
    trail.push(node);
    graph.get(node)?.forEach(visit);
    finished.add(trail.pop());
  }
  [...graph.keys()].forEach(visit);
  return cycles;
}

/** The site's pages are one layer, so their folders are held only to having no cycle. */
function folderGraphOf(graph) {
  const folders = new Map();
  for (const [file, imports] of graph) {
    if (!file.startsWith("web/")) continue;
    const folder = path.posix.dirname(file);
    const others = imports.map(path.posix.dirname).filter((each) => each !== folder);
    folders.set(folder, new Set([...(folders.get(folder) ?? []), ...others]));
  }
  return folders;
}

/** `sources` maps each path to its text. */
export function importFaults(sources) {
  const graph = new Map([...sources.keys()].map((file) => [file, importsOf(file, sources)]));
  const upward = [...graph].flatMap(([file, imports]) => {
    if (layerOf(file) < 0) return `${file} is in no layer. Add its folder to LAYERS in tools/build/imports.mjs.`;
    return imports
      .filter((each) => layerOf(each) > layerOf(file))
      .map((each) => `${file} imports ${each}, which is in a higher layer.`);
  });
  return [...upward, ...[graph, folderGraphOf(graph)].flatMap(cyclesIn).map((cycle) => `There is a cycle: ${cycle}`)];
}

export function readSources(root) {
  const files = ROOTS.flatMap((folder) =>
    readdirSync(path.join(root, folder), { recursive: true }).map((file) => `${folder}/${file}`),
  );
  return new Map(
    files.filter((file) => SOURCE.test(file)).map((file) => [file, readFileSync(path.join(root, file), "utf8")]),
  );
}
