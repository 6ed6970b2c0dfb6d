// The options under which the command runs a script. It runs the user's own files, so by default it sets only a memory
// limit, and it weaves any `.myx` file.
import { appendFileSync, openSync, realpathSync } from "node:fs";
import path from "node:path";
import { messageOf } from "../../wasm/base/errors.js";
import { folderLoader } from "../../wasm/platform/node-modules.js";
import type { Entry, Language, ModuleLoader, Options } from "../../wasm/types.js";
import type { RunningFlags } from "./flags.js";
import { hostOf } from "./host.js";
import { toJson } from "./terminal.js";

/** The file is opened now, so that no call is made that could not be recorded. */
function ledgerWriter(file: string): (audit: Entry[]) => void {
  if (file.endsWith(".myx")) throw new Error(`--audit takes a file for the ledger, but ${file} is a script`);
  try {
    const descriptor = openSync(file, "a");
    return (audit) => audit.forEach((entry) => appendFileSync(descriptor, `${toJson(entry)}\n`));
  } catch (cause) {
    throw new Error(`can't write the ledger: ${messageOf(cause)}`, { cause });
  }
}

/** Keys are paths from the working folder, so that an error's file name can be opened as it stands. */
export function loaderFor(file: string): ModuleLoader {
  const load = folderLoader(".", false);
  return (wanted, fromKey) => load(wanted, fromKey ?? path.join(realpathSync(path.dirname(file)), "main"));
}

export async function optionsOf(
  flags: RunningFlags,
  approve?: Options["approve"],
  language?: Language,
): Promise<Options> {
  const { maxSteps = Infinity, timeoutMs = Infinity, maxMemory = 1 << 30, maxOutput = Infinity } = flags;
  const { maxDepth, maxConcurrency, strict, seed, audit } = flags;
  const host = await hostOf(flags, language);
  return {
    ...host,
    ...{ maxSteps, timeoutMs, maxMemory, maxOutput, maxDepth, maxConcurrency, strict, seed },
    approve: host.approve ?? approve,
    onAudit: audit === undefined ? undefined : ledgerWriter(audit),
    capture: false,
    output: (text) => process.stdout.write(text),
  };
}
