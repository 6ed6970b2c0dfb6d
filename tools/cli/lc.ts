// The arguments of `myxo lc`. The work is in lc-actions.ts, which `myxo FILE` never has to load.
import { type Command, Option } from "commander";
import { lazily } from "./exit.js";
import { addEndpointOptions } from "./model-flags.js";

const actions = () => import("./lc-actions.js");

export function addLcCommands(program: Command): void {
  const lc = program.command("lc").description("check, run and apply LC modules");
  const command = (name: string, description: string): Command =>
    lc.command(name).description(description).option("-C, --project <folder>", "the project's root", ".");

  command("check", "report the errors in modules")
    .argument("[modules...]", "each a name or a path; by default all")
    .action(lazily(async () => (await actions()).check));

  addEndpointOptions(command("run", "run a module's flow, and keep its result for `apply`"))
    .argument("<module>", "a name or a path")
    .action(lazily(async () => (await actions()).run));

  command("apply", "write an accepted run's files into the project")
    .argument("<run>", "the id that `run` printed")
    .action(lazily(async () => (await actions()).apply));

  command("new", "make a module")
    .argument("<name>", "a letter, then letters, digits and underscores")
    .addOption(new Option("--template <name>", "what it starts as").choices(["function", "empty", "calculator"]))
    .option("--description <text>", "what a function does; with examples, it makes a contract, its tests and a flow")
    .option(
      "--example <call>",
      'a call and its result, as in slug("A b") -> "a-b"; give it for each',
      (text: string, earlier?: string[]) => [...(earlier ?? []), text],
    )
    .option("--folder <path>", "where in the project its folder goes", "Synthesis")
    .option("--dry-run", "show its paths, and write nothing")
    .action(lazily(async () => (await actions()).create));
}
