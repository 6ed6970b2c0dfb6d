// `myxo approvals`.
import { existsSync } from "node:fs";
import { openStore, type Store } from "../../wasm/journal/store/index.js";
import { answer, clearLabels } from "../approvals/answers.js";
import type { Answer } from "../approvals/api.js";
import { servePage } from "../approvals/server.js";
import { defaultStore, readConfig } from "../gateway/config.js";
import { describeCall, describeLabel, questionOf, visible } from "../gateway/questions.js";
import type { JsonFlag } from "./flags.js";
import { bold, dim, say, toJson } from "./terminal.js";

const VERDICTS = ["approve", "refuse", "happened", "notHappened"] as const;

interface Flags extends JsonFlag, Partial<Record<Answer["verdict"], number>>, Pick<Answer, "reason" | "result"> {
  config?: string;
  store?: string;
  page?: number | true;
  clearLabels?: string | true;
}

function list(store: Store): void {
  const questions = store.waiting();
  if (questions.length === 0) say("No call is waiting.");
  for (const account of store.labelledAccounts())
    say(`The account ${account} has read ${store.labelsOf(account).map(describeLabel).join(" and ")}.`);
  for (const { id, account, runId, call } of questions) {
    say([bold(`${id}. ${questionOf(call)}`), dim(visible(`  line ${call.line} of run ${runId}, account ${account}`))]);
    say(`   ${describeCall(call)}`);
    say([dim(call.outcome ? `   --happened ${id} or --not-happened ${id}` : `   --approve ${id} or --refuse ${id}`)]);
  }
}

export async function approvals(flags: Flags): Promise<boolean> {
  const config = flags.config === undefined ? undefined : readConfig(flags.config, { hasServers: false });
  const file = flags.store ?? config?.store ?? defaultStore();
  if (!existsSync(file)) throw new Error(`There is no store at ${file}. Name one with --config or --store`);
  const store = openStore(file);

  for (const verdict of VERDICTS) {
    const id = flags[verdict];
    if (id === undefined) continue;
    say(answer(store, { id, verdict, reason: flags.reason, result: flags.result }));
    return true;
  }
  if (flags.clearLabels !== undefined) {
    say(clearLabels(store, flags.clearLabels === true ? config?.account : flags.clearLabels));
    return true;
  }
  if (flags.page !== undefined) {
    say(`Open ${await servePage(store, config, flags.page === true ? 0 : flags.page)}`);
    return new Promise(() => undefined);
  }
  if (flags.json) say(toJson(store.waiting(), 2));
  else list(store);
  return true;
}
