// The refund example, as separate processes that share only its databases.
import { cpSync } from "node:fs";
import path from "node:path";
import Database from "libsql";
import { expect, test } from "vitest";

import { node, root, scratchFolder } from "./support.mjs";

const HOST = path.join(root, "examples/hosts/refunds/host.mjs");
const KILLER = new URL("kill-at-step.mjs", import.meta.url).href;

const PAID = [
  { ticket: "T-1", cents: 1200 },
  { ticket: "T-2", cents: 18000 },
  { ticket: "T-4", cents: 1200 },
];

async function host(...args) {
  const { stdout, stderr, status } = await node([HOST, ...args]);
  expect({ stderr, status }).toEqual({ stderr: "", status: 0 });
  return stdout;
}

function query(folder, file, sql) {
  const db = new Database(path.join(folder, file));
  try {
    return db.prepare(sql).all();
  } finally {
    db.close();
  }
}

const paymentsIn = (folder) => query(folder, "payments.db", "SELECT ticket, cents FROM payments ORDER BY rowid");

/** Whether the provider has a payment that the journal has no answer for. */
function hasUnrecordedPayment(folder) {
  const rowsOf = (file, table) =>
    query(folder, file, `SELECT name FROM sqlite_master WHERE name = '${table}'`).length > 0
      ? query(folder, file, `SELECT * FROM ${table}`)
      : [];
  const recorded = rowsOf("run.db", "journal").filter(({ entry }) => entry.includes('"value":{"mesh":["ticket"'));
  return rowsOf("payments.db", "payments").length > recorded.length;
}

const outcomesIn = (folder) => query(folder, "run.db", "SELECT outcome FROM ledger").map(({ outcome }) => outcome);

/** Runs to the pause, and gives the id of the call that waits. */
const pause = async (folder) => /"T-2".* waits for approval as (\S+)\n$/.exec(await host("run", folder))[1];

test("a run pauses for approval, and a new process resumes it with no call repeated", async () => {
  const folder = scratchFolder();
  const callId = await pause(folder);
  expect(paymentsIn(folder)).toEqual([PAID[0]]);
  expect(outcomesIn(folder)).toEqual(["done", "done", "pending"]);
  expect(await pause(folder)).toBe(callId);

  await host("approve", folder, callId);
  const output = await host("run", folder);
  expect(output.split("\n")).toEqual([
    "This script can refund 25000 cents, or 100000 if calls that fail have paid.",
    "T-1: refunded 1200",
    "T-2: refunded 18000",
    expect.stringMatching(/^T-3: left for a person.*over the declared max of 20000/),
    "T-4: refunded 1200",
    "",
  ]);
  expect(outcomesIn(folder)).toEqual(["done", "done", "done", "refused", "done"]);

  expect(await host("run", folder)).toBe(output);
  expect(paymentsIn(folder)).toEqual(PAID);
});

test("a refund that is denied is not paid, and can't be approved afterwards", async () => {
  const folder = scratchFolder();
  const callId = await pause(folder);
  await host("deny", folder, callId);
  expect(await node([HOST, "approve", folder, callId])).toMatchObject({ status: 1 });
  expect(await host("run", folder)).toContain("T-2: left for a person");
  expect(paymentsIn(folder)).toEqual([PAID[0], PAID[2]]);
});

/** Yields a copy of `start` for each step of a run, as a kill at that step leaves it. */
async function* crashesFrom(start) {
  for (let step = 0; ; step++) {
    const folder = scratchFolder();
    cpSync(start, folder, { recursive: true });
    const env = { ...process.env, KILL_AT_STEP: step };
    const { signal, status } = await node(["--import", KILLER, HOST, "run", folder], { env });
    if (status === 0) return;
    expect(signal).toBe("SIGKILL");
    yield folder;
  }
}

const SLOW = { timeout: 600_000 };

test("killed at any point before the approval, it pays each ticket once", SLOW, async () => {
  const unrecorded = [];
  for await (const folder of crashesFrom(scratchFolder())) {
    unrecorded.push(hasUnrecordedPayment(folder));
    await host("approve", folder, await pause(folder));
    await host("run", folder);
    expect(paymentsIn(folder)).toEqual(PAID);
  }
  expect(new Set(unrecorded)).toEqual(new Set([false, true]));
});

test("killed at any point after the approval, it pays each ticket once", SLOW, async () => {
  const approved = scratchFolder();
  await host("approve", approved, await pause(approved));
  const unrecorded = [];
  for await (const folder of crashesFrom(approved)) {
    unrecorded.push(hasUnrecordedPayment(folder));
    await host("run", folder);
    expect(paymentsIn(folder)).toEqual(PAID);
    expect(outcomesIn(folder)).toEqual(["done", "done", "done", "refused", "done"]);
  }
  expect(new Set(unrecorded)).toEqual(new Set([false, true]));
});
