// `myxo run`. It runs the user's own files, so it sets only a memory limit and weaves any `.myx` file.
import { realpathSync } from "node:fs";
import path from "node:path";
import { compile, type Edition, execute, formatError, init, MyxoError } from "../../wasm/index.js";
import { folderLoader, readSource } from "../../wasm/platform/node-modules.js";
import { note } from "./terminal.js";

export interface RunFlags {
  lang: Edition;
  strict?: boolean;
  bytecode?: boolean;
}

async function runFile(file: string, { lang, strict, bytecode }: RunFlags): Promise<void> {
  const source = readSource(file);
  await init();
  const script = compile(source, { lang, file });
  if (bytecode) {
    process.stdout.write(script.disassemble());
    return;
  }
  // Keys are paths from the working folder, so that an error's file name can be opened as it stands.
  const load = folderLoader(".", false);
  const { error } = await execute(script, {
    strict,
    moduleLoader: (wanted, fromKey) => load(wanted, fromKey ?? path.join(realpathSync(path.dirname(file)), "main")),
    capture: false,
    output: (text) => process.stdout.write(text),
    maxMemory: 1 << 30,
    maxSteps: Infinity,
    maxOutput: Infinity,
    timeoutMs: Infinity,
  });
  if (error) throw new MyxoError(error);
}

export async function run(file: string, flags: RunFlags): Promise<boolean> {
  try {
    await runFile(file, flags);
    return true;
  } catch (thrown) {
    if (!(thrown instanceof MyxoError)) throw thrown;
    note(formatError(thrown));
    return false;
  }
}
