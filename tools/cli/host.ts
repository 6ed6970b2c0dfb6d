// What the command grants a script: the polyglot natives, which are unsafe, and whatever a `--host` module exports.
import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { messageOf } from "../../wasm/errors.js";
import { check, init, listMcpTools, type Options } from "../../wasm/index.js";
import { isMcpClient } from "../../wasm/mcp.js";
import { polyglot } from "../../wasm/polyglot/index.js";
import { isRecord } from "../../wasm/validate.js";
import type { HostFlags } from "./flags.js";

type HostModule = Pick<Options, "globals" | "policy" | "allow" | "approve" | "mcp"> & { default?: Options["natives"] };

async function importHost(file: string): Promise<Options> {
  if (!existsSync(file)) throw new Error("there is no such file");
  const exported = (await import(pathToFileURL(file).href)) as HostModule;
  const { default: natives, globals, policy, allow, approve, mcp } = exported;
  if (!isRecord(natives)) throw new Error("it must export its natives, as in `export default { greet: () => 1 }`");
  const options = {
    natives: { ...polyglot(), ...natives },
    mcp: isMcpClient(mcp) ? await listMcpTools(mcp) : mcp,
    globals,
    policy,
    allow,
    approve,
  };
  check("", options); // So that a wrong export is blamed on this module.
  return options;
}

/** It also loads the engine. */
export async function hostOf({ host, lang, allowUnsafe }: HostFlags): Promise<Options> {
  await init();
  if (host === undefined) return { lang, allowUnsafe, natives: polyglot() };
  try {
    return { lang, allowUnsafe, ...(await importHost(host)) };
  } catch (cause) {
    throw new Error(`can't use the host ${host}: ${messageOf(cause)}`, { cause });
  }
}

/** For an analysis. With no `--host` the script may be meant for any host, so no list of grants is given. */
export const assumed = (options: Options, { host }: HostFlags): Options =>
  host === undefined ? { ...options, natives: undefined } : options;
