// The arguments of `myxo lsp`. The server is in tools/lsp.
import { Console } from "node:console";
import { type Command, Option } from "commander";
import { perform } from "./exit.js";
import { addHostFlags, type HostFlags } from "./flags.js";

async function start(flags: HostFlags): Promise<boolean> {
  // Standard output is the protocol's, whatever a host module logs.
  globalThis.console = new Console(process.stderr);
  const [{ assumed, hostOf }, { serve }] = await Promise.all([import("./host.js"), import("../lsp/server.js")]);
  serve(assumed(await hostOf(flags), flags));
  return true;
}

export function addLspCommand(program: Command): void {
  addHostFlags(program.command("lsp"))
    .description("serve an editor, by the Language Server Protocol on standard input and output")
    // Clients add these two by themselves.
    .addOption(new Option("--stdio").hideHelp())
    .addOption(new Option("--clientProcessId <id>").hideHelp())
    .action((flags: HostFlags) => perform(() => start(flags)));
}
