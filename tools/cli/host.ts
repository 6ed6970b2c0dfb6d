// What the command grants a script: the polyglot natives, which are unsafe, and whatever a `--host` module exports.
import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { messageOf } from "../../wasm/base/errors.js";
import { type Call, check, init, type Language, listMcpTools, type Options, run } from "../../wasm/index.js";
import { polyglot } from "../../wasm/polyglot/index.js";
import { readSource } from "../../wasm/platform/node-modules.js";
import { isRecord } from "../../wasm/base/validate.js";
import type { HostFlags } from "./flags.js";

type StandIns = Record<string, Call>;

/** The names that a host module may export. */
const EXPORTS = ["default", "globals", "globalLabels", "policy", "allow", "approve", "resolve", "mcp", "standIns"];

type HostModule = Pick<Options, "globals" | "globalLabels" | "policy" | "allow" | "approve" | "resolve" | "mcp"> & {
  default?: Options["natives"];
  standIns?: StandIns;
};

/** A misspelt `policy` would leave a capability with no ceiling. */
function requireKnownExports(exported: HostModule): void {
  const natives = Object(exported.default) as Record<string, unknown>;
  for (const [name, value] of Object.entries(exported)) {
    // Node gives a CommonJS module these, and an export for each native that it can find.
    const isFromNode =
      name === "module.exports" || name === "__esModule" || (Object.hasOwn(natives, name) && natives[name] === value);
    if (EXPORTS.includes(name) || isFromNode) continue;
    throw new Error(`it exports \`${name}\`, which means nothing here. The known exports are ${EXPORTS.join(", ")}`);
  }
}

const load = async (file: string): Promise<HostModule> => (await import(pathToFileURL(file).href)) as HostModule;

/** What the module gives in place of its natives, for a run that must not act. Call `hostOf` first. */
export const standInsOf = async ({ host }: HostFlags): Promise<StandIns | undefined> =>
  host === undefined ? undefined : (await load(host)).standIns;

async function importHost(file: string, language?: Language): Promise<Options> {
  if (!existsSync(file)) throw new Error("there is no such file");
  const exported = await load(file);
  const { globals, globalLabels, policy, allow, approve, resolve, mcp, default: natives = mcp && {} } = exported;
  if (!isRecord(natives)) {
    throw new Error("it must export its natives, as in `export default { greet: () => 1 }`, or an `mcp` client");
  }
  requireKnownExports(exported);
  const options = {
    natives: { ...polyglot(), ...natives },
    mcp: mcp && (await listMcpTools(mcp)),
    globals,
    globalLabels,
    policy,
    allow,
    approve,
    resolve,
  };
  check("", { ...options, language }); // So that a wrong export is blamed on this module.
  return options;
}

function readGlobals(file: string, language?: Language): Record<string, unknown> {
  try {
    // Through the engine, which keeps every digit of a long id.
    const globals = run("report from_json(text)", { globals: { text: readSource(file) }, maxMemory: Infinity });
    if (!isRecord(globals)) throw new Error('it must hold an object, such as { "today": "2025-03-09" }');
    check("", { globals, language });
    return globals;
  } catch (cause) {
    throw new Error(`can't use the globals in ${file}: ${messageOf(cause)}`, { cause });
  }
}

/** It also loads the engine. */
export async function hostOf(flags: HostFlags, language?: Language): Promise<Options> {
  const options = { ...(await grantsOf(flags, language)), language };
  if (flags.globals === undefined) return options;
  return { ...options, globals: { ...options.globals, ...readGlobals(flags.globals, language) } };
}

async function grantsOf({ host, allowUnsafe }: HostFlags, language?: Language): Promise<Options> {
  await init();
  if (host === undefined) return { allowUnsafe, natives: polyglot() };
  try {
    return { allowUnsafe, ...(await importHost(host, language)) };
  } catch (cause) {
    throw new Error(`can't use the host ${host}: ${messageOf(cause)}`, { cause });
  }
}

/** For an analysis. With no `--host` the script may be meant for any host, so no list of grants is given. */
export const assumed = (options: Options, { host }: HostFlags): Options =>
  host === undefined ? { ...options, natives: undefined } : options;
