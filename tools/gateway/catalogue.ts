// The servers' tools as capabilities: each with its name in a script, and the operator's terms for it.
import { loadedEngine } from "../../wasm/engine/load.js";
import { unionOf } from "../../wasm/fence/labels.js";
import { namedTools, wordOf } from "../../wasm/mcp/natives.js";
import { joinedTools } from "../../wasm/mcp/servers.js";
import type { ProgressContext } from "../../wasm/mcp/client.js";
import { termsOf } from "../../wasm/run/kept-terms.js";
import type { Budgets, McpTool, McpTools, Policy, Value } from "../../wasm/types.js";
import type { Path } from "./config-file.js";
import type { Config } from "./config.js";
import type { Upstream } from "./upstream.js";

/** What a run is granted, as plain data. Each tool has its name in a script. */
export interface Grants {
  tools: McpTool[];
  policy: Record<string, Policy>;
  budgets: Budgets;
}

/** Whatever a server says of a tool, these hold until the operator says otherwise. */
const UNTRUSTED: Policy = { confirm: true, timeoutMs: 60_000 };

/** A pattern's server is the one with the longest name that fits, so `mail_*` leaves the tools of `mail-prod` alone. */
function matches({ servers }: Config, pattern: string, name: string): boolean {
  if (!pattern.endsWith("*")) return name === pattern;
  const stem = pattern.slice(0, -1);
  const isLonger = (server: string): boolean => server.length >= stem.length && name.startsWith(`${server}_`);
  return stem === "" || (name.startsWith(stem) && ![...servers.keys()].map(wordOf).some(isLonger));
}

/** Labels add up, so that terms for one tool can't drop its server's by oversight. */
const merged = (wider: Policy, narrower: Policy): Policy => ({
  ...wider,
  ...narrower,
  labels: unionOf(wider.labels, narrower.labels),
});

/** A longer pattern overrules a shorter, and a whole name overrules both. */
function policyOf(config: Config, name: string): Policy {
  const rank = (pattern: string): number => (pattern === name ? Infinity : pattern.length);
  return Object.keys(config.policy)
    .filter((pattern) => matches(config, pattern, name))
    .sort((a, b) => rank(a) - rank(b))
    .reduce((terms, each) => merged(terms, config.policy[each]), UNTRUSTED);
}

/** It is of the lists that the servers had when it was made. */
export class Catalogue {
  readonly #config: Config;
  readonly #servers: Map<string, Upstream>;
  readonly #lists: (readonly McpTool[])[];
  readonly #joined: McpTools;
  /** Also those that `allow` leaves out. */
  readonly #allNames: string[];
  readonly #granted = new Map<string, { tool: McpTool; policy: Policy }>();

  constructor(config: Config, servers: Map<string, Upstream>) {
    this.#config = config;
    this.#servers = servers;
    this.#lists = Array.from(servers.values(), ({ tools }) => tools);
    this.#joined = joinedTools(Object.fromEntries(servers));
    const named = namedTools(this.#joined, loadedEngine());
    this.#allNames = named.map(([name]) => name);
    const hasTerms = (name: string): boolean =>
      Object.hasOwn(config.policy, name) || Object.hasOwn(config.budgets, name);
    for (const [name, { tool, usual }] of named) {
      // The terms under a name that several tools share may be meant for this one, which must not run without them.
      if (hasTerms(usual) && !hasTerms(name)) continue;
      if (config.allow.some((pattern) => matches(config, pattern, name)))
        this.#granted.set(name, { tool, policy: policyOf(config, name) });
    }
  }

  get isCurrent(): boolean {
    return [...this.#servers.values()].every(({ tools }, i) => tools === this.#lists[i]);
  }

  get names(): string[] {
    return [...this.#granted.keys()];
  }

  /** Whether this would be a tool of a server that has not yet answered. */
  isUnlisted(name: string): boolean {
    return [...this.#servers].some(([server, { isListed }]) => !isListed && name.startsWith(`${wordOf(server)}_`));
  }

  toolOf(name: string): McpTool | undefined {
    return this.#granted.get(name)?.tool;
  }

  grantsOf(names: Iterable<string>): Grants {
    const { budgets } = this.#config;
    const grants: Grants = { tools: [], policy: {}, budgets: {} };
    for (const name of names) {
      const granted = this.#granted.get(name);
      if (!granted) continue;
      grants.tools.push({ ...granted.tool, name });
      grants.policy[name] = granted.policy;
      if (Object.hasOwn(budgets, name)) grants.budgets[name] = budgets[name];
    }
    return grants;
  }

  /** A script can reach only what it names, so a run costs the same however many other tools there are. */
  grantsFor(source: string): Grants {
    return this.grantsOf(new Set(source.match(/\w+/g)));
  }

  call(name: string, args: Record<string, Value>, context: ProgressContext): unknown {
    return this.#joined.call(this.toolOf(name)?.name ?? "", args, context);
  }

  /** A misspelt name would leave the tool that was meant with no ceiling. A server that is down can't be checked. */
  checkConfig(): void {
    const { file, allow, policy, budgets } = this.#config;
    const written: [string, Path][] = [
      ...allow.map((name, i): [string, Path] => [name, ["allow", i]]),
      ...Object.keys(policy).map((name): [string, Path] => [name, ["policy", name]]),
      ...Object.keys(budgets).map((name): [string, Path] => [name, ["budgets", name]]),
    ];
    for (const [name, path] of written) {
      if (path[0] === "budgets" && name.endsWith("*")) throw file.fault(path, "a budget is for one tool. Name it");
      const isKnown = name === "*" || this.#allNames.some((each) => matches(this.#config, name, each));
      if (!isKnown && !this.isUnlisted(name))
        throw file.fault(path, `\`${name}\` names no tool. A name is server_tool, such as ${this.#nearestTo(name)}`);
    }
    for (const name of this.#granted.keys()) {
      const grants = this.grantsOf([name]);
      const options = { policy: grants.policy, mcp: { tools: grants.tools, call: () => null } };
      file.at(["policy", name], () => termsOf(options, grants.budgets));
    }
  }

  #nearestTo(name: string): string {
    const pairs = Array.from(name, (_, i) => name.slice(i, i + 2));
    const likeness = (other: string): number =>
      pairs.filter((pair) => other.includes(pair)).length - other.length / 100;
    const nearest = this.#allNames.toSorted((a, b) => likeness(b) - likeness(a)).slice(0, 3);
    return nearest.join(", ") || "files_read_file";
  }
}
