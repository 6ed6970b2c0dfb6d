// The arguments of the commands that take Myxo scripts.
import { type Command, Option } from "commander";
import { lazily } from "./exit.js";
import { addHostFlags, addRunningFlags, parseCount, wholeNumber } from "./flags.js";

const PATHS = "scripts, folders of .myx files, or - for standard input";

const parseNumbers = (text: string, earlier: number[] = []): number[] => [
  ...earlier,
  ...text.split(",").map(wholeNumber(1)),
];

export function addScriptCommands(program: Command): void {
  addRunningFlags(
    program
      .command("run", { isDefault: true })
      .description("run a script")
      .argument("[file]", "the script, or - for standard input; with none, a terminal gets the REPL")
      .option("--strict", "enforce type annotations")
      .option("--trace", "show the living mesh at the end")
      .option("--bytecode", "show the compiled script, and don't run it")
      .option("--json", "give the whole result as JSON")
      .option("--journal <file>", "record the run in this file, and go on from it if it is there")
      .option("--approve <numbers>", "with --journal, approve these waiting calls, as in 2,5", parseNumbers)
      .option("--refuse <numbers>", "with --journal, refuse these", parseNumbers),
  ).action(lazily(async () => (await import("./run.js")).run));

  addRunningFlags(
    program
      .command("repl")
      .description("run Myxo as you type it")
      .option("--strict", "enforce type annotations")
      .option("--trace", "show the living mesh at the end"),
  ).action(lazily(async () => (await import("./repl.js")).repl));

  addRunningFlags(
    program
      .command("test")
      .description("run the `test` blocks of scripts")
      .argument("[paths...]", PATHS, ["."])
      .option("--json", "give the results as JSON")
      .option("--strict", "enforce type annotations (the default)")
      .option("--no-strict", "don't enforce type annotations"),
  ).action(lazily(async () => (await import("./test.js")).test));

  addHostFlags(program.command("check"))
    .description("find faults in scripts without running them")
    .argument("[paths...]", PATHS, ["."])
    .option("--json", "give the diagnostics as JSON")
    .action(lazily(async () => (await import("./check.js")).check));

  addHostFlags(program.command("plan"))
    .description("show what a script asks for, and the most that it could spend")
    .argument("<file>", "the script, or - for standard input")
    .option("--json", "give the plan as JSON")
    .action(lazily(async () => (await import("./plan.js")).plan));

  program
    .command("fmt")
    .description("print a script in Myxo's one style")
    .argument("<paths...>", PATHS)
    .addOption(new Option("--check", "only list the files that would change").conflicts("write"))
    .option("--write", "change the files, and list them")
    .option("--drop-comments", "leave the comments out")
    .option("--width <count>", "where lines are broken (default: 100)", parseCount)
    .addOption(new Option("--from <version>", "upgrade Myxo 1.5, and say what may differ").choices(["1.5"]))
    .action(lazily(async () => (await import("./fmt.js")).fmt));
}
