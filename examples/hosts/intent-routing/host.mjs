// Routes each message on the command line by a policy that someone else may edit. A broken policy loses no message.
import { readFile } from "node:fs/promises";
import { compile, execute, formatError, init } from "myxo-wasm";

const QUEUES = ["incidents", "billing", "accounts", "general"];

await init();
const policy = compile(await readFile(new URL("policy.myx", import.meta.url), "utf8"), { file: "policy.myx" });

async function queueFor(message) {
  const { value, error } = await execute(policy, {
    globals: { message },
    natives: { page: { call: ([text]) => console.log(`paged: ${JSON.stringify(text)}`), perRun: 1 } },
    maxSteps: 10_000,
    maxMemory: 1 << 20,
  });
  if (error) console.error(formatError(error));
  // What a script reports is untrusted, like the script.
  return QUEUES.includes(value) ? value : "general";
}

for (const message of process.argv.slice(2)) console.log(`${await queueFor(message)}: ${JSON.stringify(message)}`);
