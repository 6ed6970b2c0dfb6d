// Starts gateways, and talks to them as a client does.
import { spawn } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { openStore } from "myxo-wasm/store";
import { onTestFinished } from "vitest";

import { node, root, scratchFolder } from "../embedding/support.mjs";

export const MYXO = path.join(root, "dist/tools/cli/main.js");
export const BANK = path.join(import.meta.dirname, "bank.mjs");

export function linesOf(folder, name) {
  const file = path.join(folder, name);
  return existsSync(file) ? readFileSync(file, "utf8").split("\n").filter(Boolean).map(JSON.parse) : [];
}

/** A config in front of the bank, with these keys besides. `env` is the bank's. */
export function bankConfig({ env, ...settings } = {}) {
  const [home, bank] = [scratchFolder(), scratchFolder()];
  const file = path.join(home, "myxo.json");
  const mcpServers = { bank: { command: process.execPath, args: [BANK, bank], env } };
  writeFileSync(
    file,
    JSON.stringify({ store: "store.db", ...settings, mcpServers: { ...mcpServers, ...settings.mcpServers } }, null, 2),
  );
  return {
    file,
    bank,
    payments: () => linesOf(bank, "payments.jsonl"),
    approvals: (...args) => node([MYXO, "approvals", "--config", file, ...args]),
    openStore() {
      const store = openStore(path.join(home, "store.db"));
      onTestFinished(() => store.close());
      return store;
    },
  };
}

/** `onElicit` is the person at the client. */
export async function connectTo(transport, { onElicit, mode = "legacy" } = {}) {
  const capabilities = onElicit ? { elicitation: { form: {} } } : {};
  const client = new Client({ name: "test", version: "1" }, { capabilities, versionNegotiation: { mode } });
  if (onElicit) client.setRequestHandler("elicitation/create", ({ params }) => onElicit(params));
  onTestFinished(() => client.close());
  await client.connect(transport);
  const text = async (name, args = {}, options) =>
    (await client.callTool({ name, arguments: args }, options)).content[0].text;
  const json = async (...args) => JSON.parse(await text(...args));
  const python = (source, rest, options) => json("run", { source, language: "python", ...rest }, options);
  return { client, transport, text, json, python };
}

export function overStdio(file, { myxo: [command, ...args] = [process.execPath, MYXO], env, ...options } = {}) {
  const transport = new StdioClientTransport({
    command,
    args: [...args, "serve", "--config", file],
    env,
    stderr: "ignore",
  });
  return connectTo(transport, options);
}

/** Starts the command, and gives the address in the first line that has one. */
export async function addressOf(args, env) {
  const child = spawn(process.execPath, [MYXO, ...args], { env: { ...process.env, ...env } });
  onTestFinished(() => void child.kill());
  const said = [];
  for await (const line of createInterface(args[0] === "serve" ? child.stderr : child.stdout)) {
    const [address] = /http:\S+/.exec(line) ?? [];
    if (address) return address;
    said.push(line);
  }
  throw new Error(said.join("\n"));
}

export function seededRandom(seed) {
  let state = seed;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}
