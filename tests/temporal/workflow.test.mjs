// Scripts on a real Temporal server, with two workers. `npm run test:crashes` kills a worker 100 times.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, Connection } from "@temporalio/client";
import { bundleWorkflowCode, DefaultLogger } from "@temporalio/worker";
import { startScript, workflowsPath } from "myxo-wasm/temporal";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";

import { BLOCKS } from "../docs/pages.mjs";
import { node, root, scratchProject } from "../embedding/support.mjs";
import { linesOf, seededRandom } from "../gateway/support.mjs";

const KILLS = Number(process.env.MYXO_KILLS ?? 2);
const folder = mkdtempSync(path.join(tmpdir(), "myxo-temporal-"));
const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 200 });
let address, server, client;

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

beforeAll(async () => {
  const port = await freePort();
  address = `127.0.0.1:${port}`;
  server = spawn("temporal", ["server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", port], {
    stdio: "ignore",
  });
  await once(server, "spawn");
  const { code } = await bundleWorkflowCode({ workflowsPath, logger: new DefaultLogger("ERROR") });
  writeFileSync(path.join(folder, "workflows.js"), code);
  client = new Client({ connection: await eventually(() => Connection.connect({ address })) });
  await eventually(() => client.workflowService.describeNamespace({ namespace: "default" }));
});

afterAll(async () => {
  await client?.connection.close();
  server?.kill("SIGKILL");
  rmSync(folder, { recursive: true });
});

async function twoWorkers() {
  const taskQueue = randomUUID();
  async function startWorker() {
    const args = [path.join(import.meta.dirname, "worker.mjs"), address, taskQueue, folder];
    const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "ignore"] });
    onTestFinished(() => void child.kill("SIGKILL"));
    await once(child.stdout, "data");
    return child;
  }
  return {
    workers: await Promise.all([startWorker(), startWorker()]),
    startWorker,
    start: (source, options) =>
      startScript(client, source, { taskQueue, account: taskQueue, language: "python", ...options }),
    payments: () => linesOf(folder, `${taskQueue}.jsonl`),
  };
}

const questionOf = (run) => eventually(async () => (await run.waiting())[0] ?? Promise.reject(new Error("none yet")));

test("calls are activities, an approval is a signal, and a call that lost its worker is never retried", async () => {
  const { start, payments } = await twoWorkers();
  const source = `import asyncio
for to in ("a", "b"):
    try: pay(cents, to)
    except PermissionError as e: print(e)
try: pay(5, "nobody")
except RuntimeError as e: print(e.outcome)
[await asyncio.gather(odd(), tip(1, "c")), pay(5, "fatal")]`;
  const run = await start(source, { globals: { cents: 6 } });
  const first = await questionOf(run);
  expect([first.call, payments()]).toMatchObject([{ cap: "pay", args: [6, "a"], line: 3 }, []]);
  for (let times = 0; times < 2; times++) await run.decide(first.id, { approved: true, by: "finance" });
  await run.decide((await questionOf(run)).id, { approved: false, reason: "too much" });

  const lost = await questionOf(run);
  expect(lost.call).toMatchObject({ args: [5, "fatal"], outcome: "unknown" });
  await run.settle(lost.id, { happened: true, result: { found: true } });
  const { value, output, audit } = await run.result();
  expect(value).toEqual([[[NaN, Infinity], "paid 1"], { found: true }]);
  expect(output).toMatch(/not approved: too much\nfailed\n/);
  expect(audit.map(({ outcome }) => outcome)).toEqual(["done", "refused", "failed", "done", "done", "done"]);
  expect(audit[0].decision).toEqual({ approved: true, by: "finance" });
  expect(payments().map(({ to }) => to)).toEqual(["a", "c", "fatal"]);
});

test("200 runs, 50 at a time, on two workers, spend exactly an account's budget", { timeout: 600_000 }, async () => {
  const { start, payments } = await twoWorkers();
  const codes = [];
  async function lane() {
    for (let turn = 0; turn < 4; turn++) codes.push((await (await start('pay(0.1, "a")')).result()).error?.code);
  }
  await Promise.all(Array.from({ length: 50 }, lane));
  expect([payments().length, codes.filter((code) => code === "over-budget").length]).toEqual([123, 77]);
  expect(new Set(payments().map(({ pid }) => pid)).size).toBe(2);
});

test(
  `with a worker killed at ${KILLS} random points, no payment is repeated or lost`,
  { timeout: 1_800_000 },
  async () => {
    const { workers, startWorker, start, payments } = await twoWorkers();
    const random = seededRandom(19);
    const runs = [];
    for (let kills = 0; kills < KILLS; kills++) {
      runs.push(await start(`for n in range(4): tip(1, f"${kills}-{n}")`));
      await sleep(random() * 900);
      workers.shift().kill("SIGKILL");
      workers.push(await startWorker());
    }

    let settled = 0;
    async function resultOf(run) {
      const result = run.result();
      while (!(await Promise.race([result, sleep(1000)]))) {
        for (const { id, call } of await run.waiting().catch(() => [])) {
          await run.settle(id, { happened: payments().some(({ callId }) => callId === call.callId) });
          settled++;
        }
      }
      return result;
    }
    const ledger = (await Promise.all(runs.map(resultOf))).flatMap(({ audit }) => audit);
    const expected = runs.flatMap((_, run) => [0, 1, 2, 3].map((n) => `${run}-${n}`));
    expect(ledger.map(({ args, outcome }) => `${args[1]} ${outcome}`)).toEqual(expected.map((to) => `${to} done`));
    expect(
      payments()
        .map(({ to }) => to)
        .sort(),
    ).toEqual(expected.sort());
    console.log(`${KILLS} kills, ${expected.length} payments, ${settled} unknown outcomes settled`);
  },
);

test("the example in docs/gateway.md runs", async () => {
  const { source, printed } = BLOCKS.find(
    (block) => block.path === "docs/gateway.md" && block.modes.includes("temporal"),
  );
  const cwd = scratchProject({ "main.mjs": source.replace("localhost:7233", address) });
  symlinkSync(path.join(root, "node_modules/@temporalio"), path.join(cwd, "node_modules/@temporalio"));
  expect(await node(["main.mjs"], { cwd })).toMatchObject({ status: 0, stdout: expect.stringContaining(printed) });
});
