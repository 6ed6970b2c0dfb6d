// The gateway's config. docs/gateway.md describes each key.
import { existsSync } from "node:fs";
import { availableParallelism, homedir } from "node:os";
import path from "node:path";
import { aBoolean, aRecord, aString, isRecord, rule } from "../../wasm/base/validate.js";
import { policyRules } from "../../wasm/fence/capabilities.js";
import { DEFAULT_ACCOUNT } from "../../wasm/journal/store/stored-run.js";
import { wordOf } from "../../wasm/mcp/natives.js";
import { budgetRules, validateBudget } from "../../wasm/run/kept-terms.js";
import { anIdentifier, limitRules } from "../../wasm/run/settings.js";
import type { Budgets, Options, Policy } from "../../wasm/types.js";
import { ConfigFile, type Path } from "./config-file.js";

export type ServerEntry =
  | { command: string; args: string[]; env: Record<string, string>; cwd: string }
  | { url: string; headers: Record<string, string>; isSse: boolean };

export interface Config {
  file: ConfigFile;
  servers: Map<string, ServerEntry>;
  /** A name here or in `policy` may end in `*`. */
  allow: string[];
  policy: Record<string, Policy>;
  budgets: Budgets;
  limits: Pick<Options, keyof typeof limitRules>;
  store: string;
  account: string;
  workers: number;
  elicit: boolean;
  keepDays: number;
}

type Written = Partial<Omit<Config, "file" | "servers">> & { mcpServers?: Record<string, WrittenServer> };

interface WrittenServer {
  command?: string;
  args?: string[];
  env?: Record<string, string>;
  cwd?: string;
  url?: string;
  headers?: Record<string, string>;
  type?: string;
  disabled?: boolean;
}

/** A run waits on other programs, so it gets longer than `execute` gives. */
const RUN_TIMEOUT_MS = 120_000;

const areStrings = (given: unknown): boolean => Array.isArray(given) && given.every((each) => typeof each === "string");
const aList = rule("a list of strings", areStrings);
const aTable = rule("an object of strings", (given) => isRecord(given) && areStrings(Object.values(given)));
const aWhole = rule("a whole number of 1 or more", (given) => Number.isInteger(given) && Number(given) > 0);

const RULES = {
  $schema: aString,
  mcpServers: aRecord,
  allow: aList,
  policy: aRecord,
  budgets: aRecord,
  limits: aRecord,
  store: aString,
  account: anIdentifier,
  workers: aWhole,
  elicit: aBoolean,
  keepDays: aWhole,
};

const SERVER_RULES = {
  command: aString,
  args: aList,
  env: aTable,
  cwd: aString,
  url: aString,
  headers: aTable,
  type: aString,
  disabled: aBoolean,
};

/** One for each user, so that moving or copying a config doesn't renew its budgets. */
export const defaultStore = (): string =>
  path.join(process.env.XDG_STATE_HOME ?? path.join(homedir(), ".local/state"), "myxo/store.db");

function withVariables(file: ConfigFile, where: Path, text: string): string {
  return text.replace(/\$\{(?:env:)?(\w+)(?::-([^}]*))?\}/g, (_, name: string, fallback?: string) => {
    const value = process.env[name] ?? fallback;
    if (value === undefined) throw file.fault(where, `${name} is not set. Set it, or write the value`);
    return value;
  });
}

const placeOf = (file: ConfigFile, where: Path, text: string): string =>
  path.resolve(path.dirname(file.file), withVariables(file, where, text).replace(/^~(?=\/|$)/, homedir));

function serverOf(file: ConfigFile, where: Path, written: WrittenServer): ServerEntry {
  const expand = (text: string, ...key: Path): string => withVariables(file, [...where, ...key], text);
  const expandAll = (key: "env" | "headers"): Record<string, string> =>
    Object.fromEntries(Object.entries(written[key] ?? {}).map(([name, text]) => [name, expand(text, key, name)]));
  const { command, args = [], cwd = ".", url, type } = written;
  if (command !== undefined && url === undefined) {
    const folder = placeOf(file, [...where, "cwd"], cwd);
    if (!existsSync(folder))
      throw file.fault([...where, "cwd"], `there is no folder ${folder}. Make it, or name another`);
    return {
      command: expand(command, "command"),
      args: args.map((each, i) => expand(each, "args", i)),
      env: expandAll("env"),
      cwd: folder,
    };
  }
  if (url === undefined || command !== undefined) throw file.fault(where, "give this server a `command` or a `url`");
  const address = expand(url, "url");
  if (!/^https?:/.test(address) || !URL.canParse(address))
    throw file.fault([...where, "url"], "write a whole address, such as https://example.com/mcp");
  return { url: address, headers: expandAll("headers"), isSse: type === "sse" };
}

function serversOf(file: ConfigFile, { mcpServers }: Written): Config["servers"] {
  if (!mcpServers) throw file.fault([], 'add "mcpServers": { "name": { "command": "...", "args": [] } }');
  const servers = new Map<string, ServerEntry>();
  for (const [name, written] of Object.entries(mcpServers)) {
    const where = ["mcpServers", name];
    // Other programs keep keys of their own here, such as `autoApprove`. None of those approves anything.
    file.requireKeys(where, written, SERVER_RULES, { mayHaveOthers: true });
    if (written.disabled) continue;
    if ([...servers.keys()].some((other) => wordOf(other) === wordOf(name)))
      throw file.fault(where, `to a script, another server is \`${wordOf(name)}\` too. Rename one`);
    servers.set(name, serverOf(file, where, written));
  }
  return servers;
}

function checkTerms(file: ConfigFile, { policy = {}, budgets = {}, limits = {} }: Written): void {
  file.requireKeys(["limits"], limits, limitRules);
  for (const [name, terms] of Object.entries(policy)) file.requireKeys(["policy", name], terms, policyRules);
  for (const [name, given] of Object.entries(budgets)) {
    for (const [i, budget] of [given].flat().entries()) {
      const where = ["budgets", name, ...(Array.isArray(given) ? [i] : [])];
      file.requireKeys(where, budget, budgetRules);
      file.at(where, (label) => validateBudget(budget, label));
    }
  }
}

/** `hasServers` is false for a command that starts none, and so needs none of their variables. */
export function readConfig(name: string, { hasServers = true } = {}): Config {
  const file = new ConfigFile(name);
  file.requireKeys([], file.data, RULES);
  const written = file.data as Written;
  checkTerms(file, written);
  return {
    file,
    servers: hasServers ? serversOf(file, written) : new Map<string, ServerEntry>(),
    allow: written.allow ?? ["*"],
    policy: written.policy ?? {},
    budgets: written.budgets ?? {},
    limits: { timeoutMs: RUN_TIMEOUT_MS, ...written.limits },
    store: written.store === undefined ? defaultStore() : placeOf(file, ["store"], written.store),
    account: written.account ?? DEFAULT_ACCOUNT,
    workers: written.workers ?? Math.min(Math.max(availableParallelism(), 4), 8),
    elicit: written.elicit ?? true,
    keepDays: written.keepDays ?? Infinity,
  };
}
