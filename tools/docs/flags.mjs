// The manual's table of flags, from the built command's own definitions.
import { Command } from "commander";
import { addEvalCommand } from "../../dist/tools/cli/eval.js";
import { addLcCommands } from "../../dist/tools/cli/lc.js";
import { addLspCommand } from "../../dist/tools/cli/lsp.js";
import { addScriptCommands } from "../../dist/tools/cli/scripts.js";
import { addWritingCommands } from "../../dist/tools/cli/writing.js";
import { code, table } from "./markdown.mjs";

const commandsUnder = (parent, prefix = "") =>
  parent.commands.flatMap((command) => [
    [prefix + command.name(), command],
    ...commandsUnder(command, `${prefix}${command.name()} `),
  ]);

/** Commands share a row where a flag's help is the same. */
export function flagTable() {
  const program = new Command();
  for (const add of [addScriptCommands, addLspCommand, addWritingCommands, addLcCommands, addEvalCommand]) add(program);

  const rows = new Map();
  for (const [name, command] of commandsUnder(program)) {
    for (const option of command.options.filter(({ hidden }) => !hidden)) {
      const help = command.createHelp().optionDescription(option);
      const key = `${option.long} ${help}`;
      if (!rows.has(key)) rows.set(key, { flags: option.flags, help, names: [] });
      rows.get(key).names.push(name);
    }
  }
  const cellsOf = ({ flags, help, names }) => [
    code(flags),
    names.map(code).join(", "),
    help[0].toUpperCase() + help.slice(1),
  ];
  return table(
    ["Flag", "Commands", "Meaning"],
    [...rows.keys()].sort().map((key) => cellsOf(rows.get(key))),
  );
}
