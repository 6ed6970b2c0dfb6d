// Records a person's answer, from the command or from the page.
import { userInfo } from "node:os";
import type { Store } from "../../wasm/journal/store/index.js";
import type { Answer } from "./api.js";

const SAID: Record<Answer["verdict"], string> = {
  approve: "Approved. The call is made when its run goes on.",
  refuse: "Refused. The script is told when its run goes on.",
  happened: "Settled. The call will not be made again.",
  notHappened: "Settled. The call is made when its run goes on.",
};

function resultIn(text: string | undefined): unknown {
  try {
    return text?.trim() ? JSON.parse(text) : null;
  } catch {
    throw new Error('The result must be JSON, such as "paid" or { "id": 7 }');
  }
}

/** Gives what to tell them, or throws why it could not be recorded. */
export function answer(store: Store, { id, verdict, reason, result }: Answer): string {
  if (!Object.hasOwn(SAID, verdict)) throw new Error(`The verdict must be one of ${Object.keys(SAID).join(", ")}`);
  const isDecision = verdict === "approve" || verdict === "refuse";
  const isRecorded = isDecision
    ? store.decide(id, { approved: verdict === "approve", by: userInfo().username, ...(reason && { reason }) })
    : store.settle(id, verdict === "happened" ? { happened: true, result: resultIn(result) } : { happened: false });
  if (isRecorded) return SAID[verdict];
  throw new Error(
    `No call ${id} is waiting ${isDecision ? "for approval" : "to be settled"}. It may have been answered`,
  );
}

export function clearLabels(store: Store, account: string | undefined): string {
  if (store.labelsOf(account).length === 0) return "That account has no labels.";
  store.clearLabels(account);
  return "Cleared. The account's next run starts with no labels.";
}
