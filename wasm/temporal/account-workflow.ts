// An account's workflow. Temporal gives it one request at a time, whichever workers send them.
import {
  allHandlersFinished,
  condition,
  continueAsNew,
  defineSignal,
  getExternalWorkflowHandle,
  setHandler,
  workflowInfo,
} from "@temporalio/workflow";
import { overspendOf, unitsOf, windowOf } from "../fence/budgets.js";
import { type AccountRequest, type Payment, type Reservation, SIGNALS, type Verdict } from "./protocol.js";

/** `keptMs` is the longest window that any budget has had. */
export async function myxoAccount(version: number, earlier: Payment[] = [], keptMs = 0): Promise<never> {
  let payments = earlier;
  let longestMs = keptMs;
  const without = (callId: string): Payment[] => payments.filter((payment) => payment.callId !== callId);

  function reserve({ budgets, ...payment }: Reservation): string | undefined {
    const time = Date.now();
    longestMs = Math.max(longestMs, ...budgets.map(windowOf));
    // An activity that is tried again asks again, and counts once.
    const others = without(payment.callId).filter((each) => each.time > time - longestMs);
    for (const budget of budgets) {
      const counted = others.filter((each) => each.cap === payment.cap && each.time > time - windowOf(budget));
      const units = counted.reduce((sum, { amount }) => sum + unitsOf(amount), 0n);
      const refusal = overspendOf(budget, { units, calls: counted.length }, payment.amount);
      if (refusal !== undefined) return refusal;
    }
    payments = [...others, { ...payment, time }];
    return undefined;
  }

  setHandler(defineSignal<[AccountRequest]>(SIGNALS.account), async (request) => {
    if ("release" in request) {
      payments = without(request.release);
      return;
    }
    const verdict: Verdict = { callId: request.reserve.callId, refusal: reserve(request.reserve) };
    // The script's workflow may have ended, which must not end this one.
    await Promise.allSettled([getExternalWorkflowHandle(request.from).signal(SIGNALS.verdict, verdict)]);
  });

  await condition(() => workflowInfo().continueAsNewSuggested && allHandlersFinished());
  return continueAsNew<typeof myxoAccount>(version, payments, longestMs);
}
