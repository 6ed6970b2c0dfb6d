// `myxo lc` as a user runs it, and the examples, against a local server with scripted replies.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";

import { expect, test } from "vitest";

import { serve } from "../ai/serve.mjs";
import { folderWith } from "../api/folders.mjs";

const ROOT = path.join(import.meta.dirname, "../..");

function start(cwd, ...args) {
  const env = { ...process.env, MYXO_API_KEY: "test-key" };
  const child = spawn(process.execPath, [path.join(ROOT, "dist/tools/cli/main.js"), "lc", ...args], { cwd, env });
  const ended = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]);
  return { child, ended: ended.then(([[status], stdout, stderr]) => ({ status, stdout, stderr })) };
}

const lc = (...args) => start(...args).ended;

function copyOfExamples() {
  const folder = folderWith({});
  cpSync(path.join(ROOT, "examples/lc/Synthesis"), path.join(folder, "Synthesis"), { recursive: true });
  return folder;
}

async function endpoint(answer) {
  const { url } = await serve(async (request, response) => {
    if (request.headers.authorization !== "Bearer test-key") return response.writeHead(401).end();
    if (request.method === "GET") return response.end(JSON.stringify({ data: [{ id: "coder" }] }));
    await text(request);
    const chunk = { choices: [{ delta: { content: await answer() }, finish_reason: "stop" }] };
    response.writeHead(200, { "content-type": "text/event-stream" });
    return response.end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
  });
  return url;
}

const PAGE = `<!doctype html><title>Calculator</title><link rel="stylesheet" href="style.css"><body>
  <label>A <input type="number" id="a"></label><label>B <input type="number" id="b"></label>
  <label>Do <select id="operation"><option>+<option>-<option>*<option>/</select></label>
  <button id="calculate">Calculate</button><button id="clear">Clear</button><output id="result"></output>
  <script src="calculator.js"></script></body>`;

const SCRIPT = `function calculate(a, b, operation) {
    if (operation === "/" && b === 0) throw new Error("Cannot divide by zero");
    return { "+": a + b, "-": a - b, "*": a * b, "/": a / b }[operation];
  }
  const at = (id) => document.getElementById(id);
  at("calculate").addEventListener("click", () => {
    try { at("result").textContent = calculate(Number(at("a").value), Number(at("b").value), at("operation").value); }
    catch (error) { at("result").textContent = error.message; }
  });
  at("clear").addEventListener("click", () => { at("a").value = at("b").value = at("result").textContent = ""; });`;

const DURATION = [
  "const findParts = (text) => text.match(/\\d[a-z]/g);",
  "const findParts = (text) => text.match(/\\d+[a-z]/g) ?? [];",
  "const isAllParts = (text) => findParts(text).join('') === text;",
  "const hasKnownUnits = (text) => /^[\\dhms]+$/.test(text);",
  "const partToSeconds = (part) => parseInt(part) * { h: 3600, m: 60, s: 1 }[part.at(-1)];",
  "const toSeconds = (text) => hasKnownUnits(text) && isAllParts(text) ? findParts(text).map(partToSeconds).reduce((a, b) => a + b) : null;",
];

const POSTAGE = "agent postage(grams) { report grams <= 100 and 2 or grams <= 1000 and 5 or 9 }";

test.each([
  ["Calculator", "calculator-app/style.css", [PAGE, SCRIPT, "body { margin: 2em }"]],
  ["Clamp", "clamp/clamp.js", ["const clamp = (v) => v;", "const clamp = (v, l, h) => Math.min(Math.max(v, l), h);"]],
  ["Duration", "duration/duration.js", DURATION, [...DURATION.slice(1), "export { toSeconds };"].join("\n\n")],
  ["Postage", "postage/postage.myx", ["agent postage(grams) { report grams }", `${POSTAGE}\nexpose postage`]],
])("the %s example is accepted, and applied once", async (name, file, replies, written = replies.at(-1)) => {
  const folder = copyOfExamples();
  const left = [...replies];
  const run = await lc(folder, "run", name, "--endpoint", await endpoint(() => left.shift() ?? ""));
  const [outcome, id] = run.stdout.split(/\s/);
  expect([run.status, outcome, left], run.stdout + run.stderr).toEqual([0, "Accepted", []]);
  expect(readdirSync(folder).sort()).toEqual([".myxo", "Synthesis"]);
  expect(await lc(folder, "apply", id)).toMatchObject({ status: 0, stdout: expect.stringContaining(`wrote ${file}`) });
  expect(readFileSync(path.join(folder, file), "utf8").trim()).toBe(written);
  expect(await lc(folder, "apply", id)).toMatchObject({ status: 1, stderr: expect.stringContaining("already") });
});

test.each([
  ["SIGINT", "Cancelled"],
  ["SIGKILL", "Interrupted"],
])("%s leaves a run %s", async (signal, outcome) => {
  const folder = copyOfExamples();
  const url = await endpoint(() => new Promise(() => child.kill(signal)));
  const { child, ended } = start(folder, "run", "Clamp", "--endpoint", url);
  await ended;
  const runs = path.join(folder, ".myxo/runs");
  expect(readdirSync(runs).map((file) => JSON.parse(readFileSync(path.join(runs, file))).outcome)).toEqual([outcome]);
});

test("each --header reaches the server", async () => {
  const seen = [];
  const { url } = await serve((request, response) => {
    seen.push(request.headers);
    response.end('{"data":[]}');
  });
  await lc(copyOfExamples(), "run", "--header", "X-One: a:b", "--header", "X-Two:2", "Clamp", "--endpoint", url);
  expect(seen).toMatchObject([{ "x-one": "a:b", "x-two": "2" }]);
});

test("a flow that needs a model asks for an endpoint", async () => {
  const { status, stdout } = await lc(copyOfExamples(), "run", "Synthesis/Clamp/Clamp.lcflow");
  expect([status, stdout]).toEqual([1, expect.stringMatching(/^Blocked .*--endpoint/)]);
});

test("`new` previews, makes the calculator example, and never overwrites", async () => {
  const folder = folderWith({});
  const create = (...more) => lc(ROOT, "new", "Calculator", "--template", "calculator", "-C", folder, ...more);
  const file = "Synthesis/Calculator/Calculator.lcflow";
  expect((await create("--dry-run")).stdout).toContain(`would write ${file}`);
  expect((await create()).status).toBe(0);
  expect(readFileSync(path.join(folder, file), "utf8")).toBe(
    readFileSync(path.join(ROOT, "examples/lc", file), "utf8"),
  );
  expect(await create()).toMatchObject({ status: 2, stderr: expect.stringContaining("exists already") });
});

test("`check` passes the examples, points at an error, and refuses an unknown module", async () => {
  const stdout = ["Calculator", "Clamp", "Duration", "Postage"]
    .map((name) => `ok Synthesis/${name}/${name}\n`)
    .join("");
  expect(await lc(ROOT, "check", "-C", "examples/lc")).toEqual({ status: 0, stdout, stderr: "" });
  const folder = folderWith({ "src/A.lcspec": "\uFEFF\r\n  #", "src/A.lcflow": "" });
  const stderr = expect.stringContaining("src/A.lcspec:2:3: error[LEX_CHARACTER]");
  expect(await lc(folder, "check")).toMatchObject({ status: 1, stderr });
  expect(await lc(folder, "check", "B")).toMatchObject({ status: 2, stderr: expect.stringContaining("src/A") });
});
