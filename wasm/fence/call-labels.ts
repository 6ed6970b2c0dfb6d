// What each call carries, and what it teaches its run.
import type { Answer } from "../engine/protocol.js";
import type { Entry } from "../types.js";
import type { Call } from "./call.js";
import { distinct, isAccepted, type Labels, namesOf } from "./labels.js";

/** These refusals don't depend on what a sealed argument holds. Any other outcome might. */
const BLIND_REFUSALS: Answer["outcome"][] = ["unaccepted", "overBudget"];

/** `call` is undefined if the engine refused it, which it does without looking at any labelled source. */
export function labelCall(labels: Labels, entry: Entry, seals: number[], call: Call | undefined): void {
  const ofArguments = labels.ofSeals(seals);
  const carried = distinct([...ofArguments, ...labels.current()]);
  if (carried.length > 0) entry.labels = namesOf(carried);
  if (!call) return;

  const { cap, seq } = entry;
  const { accepts, labels: marks, sealed } = call.capability;
  const leaving = carried.filter(({ label }) => !isAccepted(accepts, label));
  if (leaving.length > 0) call.leaving = leaving;
  const own = marks.map((label) => ({ label, cap, seq }));
  if (sealed || seals.length > 0) {
    call.hidden = { ofArguments, own };
    labels.seal(seq, [...ofArguments, ...own]);
  } else {
    // Now and not at the answer, or another fiber could tell how long that took.
    labels.add(own);
  }
}

/** A failure can't be sealed: the script must not go on as if the call had worked. */
export function labelFailure(labels: Labels, { hidden, entry }: Call, outcome: Answer["outcome"]): void {
  if (!hidden || BLIND_REFUSALS.includes(outcome)) return;
  labels.add([...hidden.ofArguments, ...(entry.outcome === "refused" ? [] : hidden.own)]);
}
