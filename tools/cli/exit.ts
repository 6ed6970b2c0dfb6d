// How the command ends: with an exit code, and never with a JavaScript stack trace.
import { messageOf } from "../../wasm/errors.js";
import { note } from "./terminal.js";

/** Besides 0. The last is what a shell gives for Ctrl-C. */
export const Exit = { failed: 1, misused: 2, interrupted: 130 } as const;

/** Runs a command's work, which says whether it succeeded, and throws if it could not be done. */
export async function perform(work: () => Promise<boolean>): Promise<void> {
  try {
    if (!(await work())) process.exitCode ??= Exit.failed;
  } catch (thrown) {
    note(`myxo: ${messageOf(thrown)}`);
    process.exitCode = Exit.misused;
  }
}

export function guardProcess(): void {
  // A reader that has seen enough, such as `head`, is no error.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") note(`myxo: can't write the output: ${error.message}`);
    process.exit(error.code === "EPIPE" ? 0 : Exit.misused);
  });
  process.on("uncaughtException", (thrown) => {
    note(`myxo: ${messageOf(thrown)}`);
    process.exit(Exit.misused);
  });
}
