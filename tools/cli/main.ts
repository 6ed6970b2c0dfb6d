#!/usr/bin/env node
// The `myxo` command. Each registration holds only arguments and help: its work is imported when it is asked for.
import { createRequire } from "node:module";
import { program } from "commander";
import { addEvalCommand } from "./eval.js";
import { Exit, guardProcess } from "./exit.js";
import { addGatewayCommands } from "./gateway.js";
import { addLcCommands } from "./lc.js";
import { addLspCommand } from "./lsp.js";
import { addScriptCommands } from "./scripts.js";
import { addWritingCommands } from "./writing.js";

const { version } = createRequire(import.meta.url)("myxo-wasm/package.json") as { version: string };

guardProcess();
program
  .name("myxo")
  .version(version)
  .description("Runs, tests, checks and formats Myxo scripts. `myxo FILE` is short for `myxo run FILE`.")
  .showHelpAfterError("Add --help to see the usage.")
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : Exit.misused));

addScriptCommands(program);
addLspCommand(program);
addGatewayCommands(program);
addWritingCommands(program);
addLcCommands(program);
addEvalCommand(program);

await program.parseAsync();
