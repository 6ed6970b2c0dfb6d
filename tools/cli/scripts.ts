// The arguments of the commands that take Myxo scripts.
import { type Command, Option } from "commander";
import { perform } from "./exit.js";
import type { RunFlags } from "./run.js";

export function addScriptCommands(program: Command): void {
  program
    .command("run", { isDefault: true })
    .description("run a script")
    .argument("<file>", "the script")
    .addOption(new Option("--lang <edition>", "the edition of Myxo").choices(["2.0", "1.5"]).default("2.0"))
    .option("--strict", "enforce type annotations")
    .option("--bytecode", "show the compiled script, and don't run it")
    .action((file: string, flags: RunFlags) => perform(async () => (await import("./run.js")).run(file, flags)));
}
