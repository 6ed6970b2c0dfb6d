// `myxo repl`: one run, whose source comes an entry at a time.
import { Session } from "../../wasm/session.js";
import { loadTools } from "../../wasm/tools-binary.js";
import { approverOf } from "./approval.js";
import { stoppable } from "./exit.js";
import type { RunningFlags } from "./flags.js";
import { Prompt } from "./prompt.js";
import { loaderFor, optionsOf } from "./running.js";
import { errorLines, traceMesh } from "./show.js";
import { dim, note, say } from "./terminal.js";

/** Whether every entry succeeded. */
async function converse(prompt: Prompt, session: Session, signal: AbortSignal): Promise<boolean> {
  let isClean = true;
  for (let count = 1; !signal.aborted; count++) {
    const source = await prompt.nextEntry();
    if (source === undefined) break;
    prompt.onInterrupt = () => session.interrupt();
    const { value, error } = await session.enter(source, `entry-${count}`);
    prompt.onInterrupt = undefined;
    if (typeof value === "string") say(value);
    if (error) note(errorLines(error));
    isClean &&= !error;
  }
  return isClean;
}

export async function repl(flags: RunningFlags & { trace?: boolean }): Promise<boolean> {
  const tools = await loadTools();
  const options = await optionsOf(flags);
  return stoppable(async (signal) => {
    const prompt = new Prompt(
      {
        isUnfinished: (source) => tools.isUnfinished(source, flags.lang === "1.5"),
      },
      signal,
    );
    const session = await Session.open({
      ...options,
      approve: options.approve ?? (prompt.isInteractive ? approverOf((question) => prompt.ask(question)) : undefined),
      moduleLoader: loaderFor("."),
      onMesh: flags.trace ? traceMesh : undefined,
      signal,
    });
    try {
      if (prompt.isInteractive) say([dim(`Myxo ${flags.lang}. Ctrl-C stops an entry, and Ctrl-D leaves.`)]);
      const isClean = await converse(prompt, session, signal);
      if (prompt.isInteractive) say("");
      return isClean || prompt.isInteractive;
    } finally {
      prompt.close();
      session.close();
    }
  });
}
