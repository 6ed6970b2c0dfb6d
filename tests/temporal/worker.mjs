// A Temporal worker for the tests: `node worker.mjs ADDRESS TASK_QUEUE FOLDER`. The folder has its workflow bundle.
import { appendFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, Connection } from "@temporalio/client";
import { DefaultLogger, NativeConnection, Runtime, Worker } from "@temporalio/worker";
import { NotPerformed } from "myxo-wasm";
import { createActivities } from "myxo-wasm/temporal";

const [address, taskQueue, folder] = process.argv.slice(2);

async function pay([cents, to], { callId }) {
  if (to === "nobody") throw new NotPerformed("no such payee");
  await sleep(50);
  appendFileSync(
    path.join(folder, `${taskQueue}.jsonl`),
    `${JSON.stringify({ cents, to, callId, pid: process.pid })}\n`,
  );
  if (to === "fatal") process.kill(process.pid, "SIGKILL");
  await sleep(50);
  return `paid ${cents}`;
}

Runtime.install({ logger: new DefaultLogger("ERROR") });
const client = new Client({ connection: await Connection.connect({ address }) });
const worker = await Worker.create({
  connection: await NativeConnection.connect({ address }),
  taskQueue,
  workflowBundle: { codePath: path.join(folder, "workflows.js") },
  stickyQueueScheduleToStartTimeout: "1 second",
  activities: await createActivities(client, {
    natives: { pay: { call: pay, confirm: { above: 5 } }, tip: pay, odd: () => [NaN, Infinity] },
    budgets: { pay: { total: 12.3, per: "day" }, tip: { total: 1e6, per: "day" } },
  }),
});
console.log("ready");
await worker.run();
