// The asynchronous way to run a script, which shares its thread with the rest of the host.
import { nextTurn } from "#platform";
import { Driver } from "./driver.js";
import { init } from "./engine.js";
import type { Script } from "./script.js";
import { startTimer } from "./timer.js";
import type { Options, Result } from "./types.js";

/** How long a run may keep the thread before the event loop gets a turn. */
const LONGEST_HOLD_MS = 8;

/** Until a reply comes, the deadline passes or the signal aborts. */
function nextChange({ replies, deadline, settings: { signal } }: Driver): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      stopTimer();
      signal?.removeEventListener("abort", wake);
      replies.onReply = undefined;
      resolve();
    };
    const stopTimer = startTimer(deadline - performance.now(), wake);
    signal?.addEventListener("abort", wake);
    replies.onReply = wake;
    if (signal?.aborted) wake();
  });
}

/**
 * Runs an untrusted script. Whatever the script does, this resolves, with `ok` saying how it went.
 * It rejects only for the caller's own mistakes: a bad option, or an `output` or `onAudit` that throws.
 */
export async function execute(program: string | Script, options: Options = {}): Promise<Result> {
  await init();
  const driver = new Driver(program, options, "execute");
  try {
    for (let heldSince = performance.now(); ;) {
      const result = driver.advance();
      if (result) return result;
      if (driver.isWaiting) await nextChange(driver);
      // Waiting doesn't count as yielding: a promise that is already settled never leaves the microtask queue.
      if (performance.now() - heldSince > LONGEST_HOLD_MS) {
        await nextTurn();
        heldSince = performance.now();
      }
    }
  } finally {
    driver.close();
  }
}
