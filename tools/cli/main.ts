#!/usr/bin/env node
// The `myxo` command. It runs the user's own files, so it sets only a memory limit and weaves any `.myx` file.
import { realpathSync } from "node:fs";
import path from "node:path";
import { Option, program } from "commander";
import { messageOf } from "../../wasm/errors.js";
import { compile, type Edition, execute, formatError, init, MyxoError } from "../../wasm/index.js";
import { folderLoader, readSource } from "../../wasm/platform/node-modules.js";
import { Exit } from "./exit.js";
import { addLcCommands } from "./lc.js";

interface Flags {
  lang: Edition;
  strict?: boolean;
  bytecode?: boolean;
}

async function runFile(file: string, { lang, strict, bytecode }: Flags): Promise<void> {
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

// A reader that has seen enough, such as `head`, is no error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") console.error(`myxo: can't write the output: ${error.message}`);
  process.exit(error.code === "EPIPE" ? 0 : Exit.misused);
});

program
  .name("myxo")
  .description("Runs a Myxo script. Exits with 1 if the script fails, and 2 if it can't be started.")
  .argument("<file>", "the script")
  .addOption(new Option("--lang <edition>", "the edition of Myxo").choices(["2.0", "1.5"]).default("2.0"))
  .option("--strict", "enforce type annotations")
  .option("--bytecode", "show the compiled script, and don't run it")
  .showHelpAfterError()
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : Exit.misused))
  .action((file: string, flags: Flags) =>
    runFile(file, flags).catch((thrown: unknown) => {
      const isScriptError = thrown instanceof MyxoError;
      console.error("%s", isScriptError ? formatError(thrown) : `myxo: can't run ${file}: ${messageOf(thrown)}`);
      process.exitCode = isScriptError ? Exit.failed : Exit.misused;
    }),
  );
addLcCommands(program);
await program.parseAsync();
