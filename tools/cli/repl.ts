// `myxo repl`: one run, whose source comes an entry at a time.
import type { CompleterResult } from "node:readline";
import { Session } from "../../wasm/run/session.js";
import { loadTools } from "../../wasm/engine/tools-binary.js";
import { complete } from "../../wasm/editor/analysis.js";
import type { Options } from "../../wasm/types.js";
import { approverOf } from "./approval.js";
import { stoppable } from "./exit.js";
import type { RunningFlags } from "./flags.js";
import { Prompt } from "./prompt.js";
import { loaderFor, optionsOf } from "./running.js";
import { errorLines, traceMesh } from "./show.js";
import { dim, note, say } from "./terminal.js";

const KEYS = "Tab completes, Ctrl-C stops an entry, and Ctrl-D leaves.";

async function completeAtEnd(source: string, options: Options): Promise<CompleterResult> {
  const lines = source.split("\n");
  const last = Array.from(lines.at(-1) ?? "");
  const { range, items } = await complete(source, { line: lines.length, column: last.length + 1 }, options);
  const typed = last.slice(range.column - 1).join("");
  return [items.map(({ name }) => name).filter((name) => name.startsWith(typed)), typed];
}

async function converse(options: Options, signal: AbortSignal): Promise<boolean> {
  const tools = await loadTools();
  /** The entries that succeeded. To the editor analysis they are one file. */
  let past = "";
  const prompt = new Prompt(
    {
      isUnfinished: (source) => tools.isUnfinished(source),
      complete: (source) => completeAtEnd(past + source, options),
    },
    signal,
  );
  const approve = prompt.isInteractive ? approverOf((question) => prompt.ask(question)) : undefined;
  let session: Session | undefined;
  let isClean = true;
  try {
    session = await Session.open({ ...options, approve: options.approve ?? approve, signal });
    if (prompt.isInteractive) say([dim(`Myxo. ${KEYS}`)]);
    for (let count = 1; !signal.aborted; count++) {
      const source = await prompt.nextEntry();
      if (source === undefined) break;
      prompt.onInterrupt = () => session?.interrupt();
      const { value, error } = await session.enter(source, `entry-${count}`);
      prompt.onInterrupt = undefined;
      if (typeof value === "string") say(value);
      if (error) note(errorLines(error));
      else past += source;
      isClean &&= !error;
    }
    if (prompt.isInteractive) say("");
  } finally {
    prompt.close();
    session?.close();
  }
  return isClean || prompt.isInteractive;
}

export async function repl(flags: RunningFlags & { trace?: boolean }): Promise<boolean> {
  const onMesh = flags.trace ? traceMesh : undefined;
  const options = { ...(await optionsOf(flags)), moduleLoader: loaderFor("."), loaderAccepts: ["*"], onMesh };
  return stoppable((signal) => converse(options, signal));
}
