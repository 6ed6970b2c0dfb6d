// `myxo run`.
import { compile, execute, MyxoError } from "../../wasm/index.js";
import { approverOf } from "./approval.js";
import { stoppable } from "./exit.js";
import type { RunningFlags } from "./flags.js";
import { loaderFor, optionsOf } from "./running.js";
import { errorLines, traceMesh } from "./show.js";
import { readScript, STANDARD_INPUT } from "./sources.js";
import { note } from "./terminal.js";

interface RunFlags extends RunningFlags {
  trace?: boolean;
  bytecode?: boolean;
}

export async function run(given: string | undefined, flags: RunFlags): Promise<boolean> {
  if (given === undefined && process.stdin.isTTY && !flags.bytecode) return (await import("./repl.js")).repl(flags);
  const { file, source } = await readScript(given ?? STANDARD_INPUT);
  const options = { ...(await optionsOf(flags, approverOf())), file, moduleLoader: loaderFor(file) };
  try {
    const script = compile(source, options);
    if (flags.bytecode) {
      process.stdout.write(script.disassemble());
      return true;
    }
    const onMesh = flags.trace ? traceMesh : undefined;
    const { error } = await stoppable((signal) => execute(script, { ...options, onMesh, signal }));
    // An exit code of 0 is set already when the output's reader has left.
    if (error && process.exitCode !== 0) note(errorLines(error));
    return !error;
  } catch (thrown) {
    if (!(thrown instanceof MyxoError)) throw thrown;
    note(errorLines(thrown));
    return false;
  }
}
