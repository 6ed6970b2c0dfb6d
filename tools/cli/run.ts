// `myxo run`.
import { userInfo } from "node:os";
import { compile, execute, MyxoError, type Options, type Result } from "../../wasm/index.js";
import { approverOf, describeCall } from "./approval.js";
import { Exit, stoppable } from "./exit.js";
import type { JsonFlag, RunningFlags } from "./flags.js";
import { awaitsApproval, journalIn } from "./journal-file.js";
import { loaderFor, optionsOf } from "./running.js";
import { errorLines, traceMesh } from "./show.js";
import { readScript, STANDARD_INPUT } from "./sources.js";
import { note, plain, toJson } from "./terminal.js";

interface RunFlags extends RunningFlags, JsonFlag {
  trace?: boolean;
  bytecode?: boolean;
  journal?: string;
  /** The `seq` of each waiting call that is decided. */
  approve?: number[];
  refuse?: number[];
}

/** With a journal, a call that no one is there to decide waits for a later command. */
function deciderOf({ journal, approve = [], refuse = [] }: RunFlags, usual: Options["approve"]): Options["approve"] {
  if (journal === undefined) return usual;
  return (call) => {
    if (![...approve, ...refuse].includes(call.seq)) return usual?.(call) ?? "later";
    return { approved: !refuse.includes(call.seq), by: userInfo().username };
  };
}

function show({ value, error, waiting = [] }: Result): void {
  if (value !== null) process.stdout.write(`${typeof value === "string" ? value : toJson(value)}\n`);
  // An exit code of 0 is set already when the output's reader has left.
  if (error && process.exitCode !== 0) note(errorLines(error));
  for (const call of waiting) note(plain(`  waiting: ${call.seq}, ${describeCall(call)}`));
  if (waiting.some(({ outcome }) => outcome === undefined)) {
    note("Go on with the same --journal, and --approve or --refuse and the calls' numbers.");
  }
}

export async function run(given: string | undefined, flags: RunFlags): Promise<boolean> {
  if (given === undefined && process.stdin.isTTY && !flags.bytecode) return (await import("./repl.js")).repl(flags);
  const { file, source, language } = await readScript(given ?? STANDARD_INPUT);
  const kept = flags.journal === undefined ? undefined : await journalIn(flags.journal);
  for (const seq of [...(flags.approve ?? []), ...(flags.refuse ?? [])]) {
    if (!awaitsApproval(kept?.journal, seq)) throw new Error(`no call ${seq} waits for approval in the --journal`);
  }
  const usual = await optionsOf(flags, approverOf(), language);
  const options: Options = {
    ...usual,
    ...kept,
    ...(flags.json && { capture: true, output: undefined }),
    approve: deciderOf(flags, usual.approve),
    onMesh: flags.trace ? traceMesh : undefined,
    moduleLoader: loaderFor(file),
    loaderAccepts: ["*"],
    file,
  };
  try {
    if (flags.bytecode) {
      process.stdout.write(compile(source, options).disassemble());
      return true;
    }
  } catch (thrown) {
    if (!(thrown instanceof MyxoError)) throw thrown;
    note(errorLines(thrown));
    return false;
  }

  const result = await stoppable((signal) => execute(source, { ...options, signal }));
  if (flags.json) process.stdout.write(`${toJson({ ...result, journal: undefined })}\n`);
  else show(result);
  if (result.pending && kept) process.exitCode = Exit.paused;
  return result.ok;
}
