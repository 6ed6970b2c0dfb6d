// How the command ends: with an exit code, and never with a JavaScript stack trace.
import { messageOf } from "../../wasm/base/errors.js";
import { note } from "./terminal.js";

/** Besides 0. The last two are what a shell gives for Ctrl-C and for `kill`. */
export const Exit = { failed: 1, misused: 2, paused: 3, interrupted: 130, terminated: 143 } as const;

let running: AbortController | undefined;

/** Ends the command: at once, or as soon as a script that is running has stopped and its ledger is written. */
function stop(code: number, reason?: string): void {
  if (running?.signal.aborted) return;
  if (reason !== undefined) note(`myxo: ${reason}`);
  process.exitCode = code;
  if (running) running.abort();
  else process.exit();
}

/** Says why a part of the work could not be done. The rest goes on. */
export function complain(thrown: unknown): void {
  note(`myxo: ${messageOf(thrown)}`);
  process.exitCode = Exit.misused;
}

/** Runs a command's work, which says whether it succeeded, and throws if it could not be done. */
export async function perform(work: () => Promise<boolean>): Promise<void> {
  try {
    if (!(await work())) process.exitCode ??= Exit.failed;
  } catch (thrown) {
    complain(thrown);
  }
}

/** While `work` runs, whatever would end the process aborts its signal instead. */
export async function stoppable<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const onSignal = (name: string): void => stop(name === "SIGINT" ? Exit.interrupted : Exit.terminated);
  running = new AbortController();
  process.on("SIGINT", onSignal).on("SIGTERM", onSignal);
  try {
    return await work(running.signal);
  } finally {
    process.off("SIGINT", onSignal).off("SIGTERM", onSignal);
    running = undefined;
  }
}

/** Once the output is written, whatever a host module may have left open. */
async function exit(): Promise<never> {
  for (const stream of [process.stdout, process.stderr]) await new Promise((resolve) => stream.write("", resolve));
  process.exit();
}

/** An action that loads its work only when it is asked for, and ends the process after it. */
export const lazily =
  <Arguments extends unknown[]>(load: () => Promise<(...args: Arguments) => Promise<boolean>>) =>
  async (...args: Arguments): Promise<void> => {
    await perform(async () => (await load())(...args));
    await exit();
  };

export function guardProcess(): void {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader that has seen enough, such as `head`, is no error.
    if (error.code === "EPIPE") stop(Number(process.exitCode ?? 0));
    else stop(Exit.misused, `can't write the output: ${error.message}`);
  });
  process.on("uncaughtException", (thrown) => stop(Exit.misused, messageOf(thrown)));
}
