// The arguments of `myxo write` and `myxo fix`. The work is in writing-actions.ts, which `myxo FILE` never has to load.
import type { Command } from "commander";
import { USUAL } from "../../wasm/ai/write/defaults.js";
import { lazily } from "./exit.js";
import { addHostFlags } from "./flags.js";
import { addWritingOptions } from "./model-flags.js";

export function addWritingCommands(program: Command): void {
  const command = (name: string, description: string): Command =>
    addHostFlags(addWritingOptions(program.command(name).description(description), USUAL)).option(
      "--tests <file>",
      "Myxo `test` blocks, or Python `assert`s, that the script must pass",
    );

  command("write", "have a model write a script")
    .argument("<task>", "what the script should do, in quotes")
    .option("--python", "write Python, as an output that ends in .py also does")
    .option("-o, --output <file>", "a new file for the script; by default it is printed")
    .action(lazily(async () => (await import("./writing-actions.js")).writeScript));

  command("fix", "have a model correct a script, and show the diff before changing it")
    .argument("<file>", "the script")
    .option("--error <text>", "what is wrong, if checking and running the script would not show it")
    .option("-y, --yes", "change the file without asking")
    .action(lazily(async () => (await import("./writing-actions.js")).fixScript));
}
