// The arguments of `myxo eval`. The work is in eval-actions.ts, which `myxo FILE` never has to load.
import { type Command, Option } from "commander";
import { DEFAULT_SETTINGS } from "../eval/defaults.js";
import { lazily } from "./exit.js";
import { wholeNumber } from "./flags.js";
import { addWritingOptions } from "./model-flags.js";

export function addEvalCommand(program: Command): void {
  const command = program
    .command("eval")
    .description("score a model on 30 tasks, or with no --endpoint show the scoreboard of the results file")
    .argument(
      "[tasks...]",
      "each a task or a bucket; by default the tuning set. `actions` is the held-out set, with the defaults of `write`",
    )
    .addOption(new Option("--ref", "score the reference solutions, and no model").conflicts(["endpoint", "baseline"]));
  addWritingOptions(command, DEFAULT_SETTINGS.tuning)
    .option("--results <file>", "JSON Lines to add to; a task that it already has is skipped", "myxo-eval.jsonl")
    .option("--baseline <file>", "exit with 1 if a task that passed in these results fails now")
    .option("--python", "run the Python twins instead, in Pyodide")
    .addOption(
      new Option("--fenced", "run the twins behind the fence, as `write` makes them").implies({ python: true }),
    )
    .option("--jobs <count>", "how many tasks the server is given at once", wholeNumber(1), 1)
    .action(lazily(async () => (await import("./eval-actions.js")).evalCommand));
}
