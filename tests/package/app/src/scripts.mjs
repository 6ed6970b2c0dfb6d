// What a user of the package might write first. It runs unchanged in Node and in a page.
import { execute } from "myxo-wasm";
import { promptFor } from "myxo-wasm/ai";
import { format } from "myxo-wasm/tools";

export async function tryScripts() {
  const natives = { pay: { call: () => "paid", meter: "value", max: 50 } };
  const fenced = await execute("needs pay\npay(40)\npay(900)", { natives });

  const workers = [];
  const onTask = ({ type, worker }) => type === "start" && workers.push(worker);
  const source = "agent square(n) { report n * n }\nreport gather [dispatch square(3), dispatch square(4)]";
  const gathered = await execute(source, { onTask });

  return {
    ledger: fenced.audit.map(({ outcome }) => outcome),
    stoppedBy: fenced.error?.kind,
    gathered: gathered.error ?? gathered.value,
    onWorkers: workers.map((worker) => worker !== null),
    formatted: await format("emit   1"),
    prompt: await promptFor({ natives }),
  };
}
