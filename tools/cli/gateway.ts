// The arguments of `myxo serve` and `myxo approvals`. Their work is in tools/gateway and tools/approvals.
import { type Command, InvalidArgumentError, Option } from "commander";
import { lazily } from "./exit.js";
import { wholeNumber } from "./flags.js";

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) < 65_536) return Number(text);
  throw new InvalidArgumentError("Write a port up to 65535, or 0 for any free one.");
}

const ANSWERS = {
  approve: "allow this waiting call",
  refuse: "refuse this waiting call",
  happened: "this call, whose outcome is unknown, took effect",
  "not-happened": "this call took no effect, so its run may make it",
};

export function addGatewayCommands(program: Command): void {
  program
    .command("serve")
    .description("put the fence in front of MCP servers, as an MCP server on standard input and output")
    .requiredOption("--config <file>", "the servers, and the terms for their tools")
    .option("--http <port>", "serve Streamable HTTP on loopback instead; its token is read from MYXO_TOKEN", parsePort)
    .action(lazily(async () => (await import("./serve.js")).serve));

  const approvals = program
    .command("approvals")
    .description("list the calls that wait for a person, and answer them")
    .option("--config <file>", "the gateway's config, which names its store")
    .addOption(new Option("--store <file>", "a store of your own host").conflicts("config"))
    .option("--page [port]", "serve a page for this on loopback", parsePort);
  const keys = ["approve", "refuse", "happened", "notHappened"];
  for (const [i, [flag, meaning]] of Object.entries(ANSWERS).entries()) {
    const others = ["page", ...keys.filter((_, place) => place !== i)];
    approvals.addOption(new Option(`--${flag} <number>`, meaning).argParser(wholeNumber(1)).conflicts(others));
  }
  approvals
    .option("--reason <text>", "with --approve or --refuse, for the ledger; a script is told why it was refused")
    .option("--result <json>", "with --happened, what the call gives its script")
    .option("--clear-labels [account]", "let the account's next run start with no labels, once its model has forgotten")
    .option("--json", "give the waiting calls as JSON")
    .action(lazily(async () => (await import("./approvals.js")).approvals));
}
