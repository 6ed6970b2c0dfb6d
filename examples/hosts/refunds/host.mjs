// Refunds support tickets under a cap, with a person's approval for large amounts. It may be killed at any moment.
import { readFile } from "node:fs/promises";
import path from "node:path";
import { execute, formatError, init, plan } from "myxo-wasm";
import { openStore } from "myxo-wasm/store";

import { openPayments } from "./payments.mjs";

const NEEDS_A_PERSON_ABOVE = 5000;

const readBeside = (name) => readFile(new URL(name, import.meta.url), "utf8");

function nativesFor(payments) {
  return {
    // Reading twice does no harm, so after a crash this is simply called again.
    open_tickets: { idempotent: true, call: async () => JSON.parse(await readBeside("tickets.json")) },
    refund: {
      meter: { field: "cents" },
      max: 50_000,
      total: 100_000,
      confirm: { above: NEEDS_A_PERSON_ABOVE },
      parameters: {
        type: "object",
        properties: { ticket: { type: "string" }, cents: { type: "integer" } },
        required: ["ticket", "cents"],
      },
      call: ([{ ticket, cents }], { callId }) => payments.refund(ticket, cents, callId),
    },
  };
}

/** A crash left this refund with no recorded answer, so ask the provider whether it went out. */
async function resolveRefund(payments, { callId }) {
  const payment = await payments.find(callId);
  return payment ? { happened: true, result: payment } : { happened: false };
}

async function runOrResume(store, payments) {
  const source = await readBeside("refunds.myx");
  const terms = { file: "refunds.myx", natives: nativesFor(payments) };
  await init();
  const { value = 0, worstValue = 0 } = plan(source, terms).bounds.refund ?? {};
  console.log(`This script can refund ${value} cents, or ${worstValue} if calls that fail have paid.`);

  const { output, error, pending } = await execute(source, {
    ...terms,
    store,
    runId: "refunds",
    budgets: { refund: { total: 100_000, per: "day" } },
    resolve: (call) => resolveRefund(payments, call),
  });
  process.stdout.write(output);
  if (pending && !pending.outcome) {
    console.log(`${JSON.stringify(pending.args[0])} waits for approval as ${pending.callId}`);
  } else if (error) {
    console.error(formatError(error));
    process.exitCode = 1;
  }
}

const [command, folder, callId] = process.argv.slice(2);
if (command === "run" ? !folder : !["approve", "deny"].includes(command) || !callId) {
  console.error("usage: node host.mjs run FOLDER\n       node host.mjs approve|deny FOLDER CALL_ID");
  process.exit(2);
}

const store = openStore(path.join(folder, "run.db"));
const question = store.waiting().find(({ call }) => call.callId === callId);
if (command === "run") {
  await runOrResume(store, openPayments(path.join(folder, "payments.db")));
} else if (!question || !store.decide(question.id, { approved: command === "approve" })) {
  console.error(`No call ${callId} is waiting for approval.`);
  process.exitCode = 1;
}
