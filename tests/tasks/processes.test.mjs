// The pool of an installed package, each time in a Node process of its own. A test ends only if its process exits by itself.
import { execFile } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { promisify } from "node:util";

import { describe, test as baseTest } from "vitest";

import { makeProject } from "./installed.mjs";
import { MIXED_OUTCOME } from "./scripts.mjs";

const PRELUDE = `
import * as myxo from "myxo-wasm";
import { cancelOnceStarted, endless, MIXED, NO_LIMITS, outcomeOf, PAIR } from "./scripts.mjs";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
const workers = [];
process.on("worker", (worker) => workers.push(worker));
const show = (data) => console.log(JSON.stringify(data));
await myxo.init();
`;

const test = baseTest.extend({
  // eslint-disable-next-line no-empty-pattern -- Vitest reads a fixture's dependencies from this pattern.
  async project({}, use) {
    const project = makeProject();
    await use(project);
    rmSync(project, { recursive: true });
  },

  /** Runs a module's code under `--input-type`, a flag that workers must not inherit, and gives what it shows. */
  async node({ project, signal }, use) {
    await use(async (code) => {
      const args = ["--input-type=module", "-e", PRELUDE + code];
      const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: project, signal });
      return JSON.parse(stdout);
    });
  },
});

// Together, because a blocked `run` takes 10 seconds to give up on a worker.
describe.concurrent.each(["run", "execute"])("%s", (mode) => {
  const outcome = (...args) => `await outcomeOf(myxo, "${mode}", ${args.join(", ")})`;

  test("starts no worker until a gather, and then reuses them", async ({ node, expect }) => {
    const [before, after] = await node(`
      ${outcome('"report 1"')};
      await setImmediate();
      const before = workers.length;
      for (let round = 0; round < 50; round++) ${outcome("PAIR")};
      await setImmediate();
      show([before, workers.length]);`);
    expect(before).toBe(0);
    expect(after).toBe(Math.min(availableParallelism(), 2));
  });

  test("works inside a worker thread", async ({ project, node, expect }) => {
    writeFileSync(path.join(project, "thread.mjs"), `${PRELUDE} show(${outcome("MIXED")});`);
    const shown = await node(`
      
      new Worker("./thread.mjs", { execArgv: [] });`);
    expect(shown).toMatchObject(MIXED_OUTCOME);
    expect(shown.events[0].worker).toEqual(expect.any(Number));
  });

  test("a cancelled task stops without the loss of its worker", async ({ node, expect }) => {
    const [kind, workers] = await node(`
      const { error } = await cancelOnceStarted(myxo, "${mode}", 1);
      process.once("beforeExit", () => show([error.kind, workers.map(({ threadId }) => threadId)]));`);
    expect(kind).toBe("cancelled");
    expect(workers).toEqual([1]); // A worker that has exited has the id -1.
  });

  test("a worker that dies gives an error, and is replaced", async ({ node, expect }) => {
    const [lost, next] = await node(`
      ${outcome('"agent one() { report 1 } gather [dispatch one()]"')};
      await setImmediate();
      const onTask = () => workers[0].terminate();
      show([${outcome("endless(1)", "{ ...NO_LIMITS, onTask }")}, ${outcome("PAIR")}]);`);
    expect(lost.error).toMatchObject({ kind: "runtime", message: expect.stringContaining("its worker died") });
    expect(lost.events).toMatchObject([{ type: "start" }, { type: "end", outcome: "lost" }]);
    expect(next.value).toEqual([9, 16]);
  });

  test("a worker that can't start gives an error that names no path, and is tried again", async ({ node, expect }) => {
    const [failed, next] = await node(`
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function () {
        queueMicrotask(() => this.emit("error", new Error(process.cwd() + "/node_modules")));
      };
      const failed = ${outcome("endless(1)")};
      Worker.prototype.postMessage = postMessage;
      show([failed, ${outcome("PAIR")}]);`);
    expect(failed.error.message).toContain("its worker could not start");
    expect(failed.error.message).not.toContain("node_modules");
    expect(next.value).toEqual([9, 16]);
  });
});
