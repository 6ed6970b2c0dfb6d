// One reading of a run's options, from which the prompt, the grammar and the checks are all made.
import { type Capability, nativesOf } from "../../fence/capabilities.js";
import { init, loadedEngine } from "../../engine/load.js";
import { listMcpTools } from "../../mcp/servers.js";
import { settingsOf, validateOptions } from "../../run/settings.js";
import type { DescribedNative, Options } from "../../types.js";

export interface Grant {
  name: string;
  about: Pick<DescribedNative, "description" | "parameters" | "returns">;
  terms: Omit<Capability, "call">;
}

export interface Host {
  /** What a script could call. An unsafe native that is not allowed is not here. */
  grants: Grant[];
  allowsModules: boolean;
  /** The run's options, with MCP tools among the natives, each of which refuses to be called. */
  options: Omit<Options, "natives" | "mcp"> & { natives: Record<string, DescribedNative> };
}

function refuse(): never {
  throw new Error("no real capability is called while a script is written or tested; give it one of the `standIns`");
}

export async function hostOf(given: Options): Promise<Host> {
  validateOptions(given);
  await init(undefined, { language: given.language });
  const engine = loadedEngine();
  const mcp = given.mcp && (await listMcpTools(given.mcp, { signal: given.signal }));
  const listed = { ...given, mcp };
  const { capabilities, allowUnsafe, moduleLoader } = settingsOf(engine, listed, "execute");

  // The real functions stop here, so nothing that is given a Host can call one.
  const natives = Object.fromEntries(
    Object.entries(nativesOf(listed, engine)).map(([name, native]): [string, DescribedNative] => [
      name,
      typeof native === "function" ? { call: refuse } : { ...native, call: refuse },
    ]),
  );
  const grants = Array.from(capabilities, ([name, terms]) => ({
    name,
    about: natives[name],
    terms: { ...terms, call: undefined },
  }));
  // A trial must spend nothing of an account.
  const unstored = { store: undefined, account: undefined, budgets: undefined, runId: undefined };
  const options = { ...given, ...unstored, natives, mcp: undefined };
  return {
    grants: grants.filter(({ terms }) => allowUnsafe || !terms.unsafe),
    allowsModules: moduleLoader !== undefined && given.language !== "python",
    options,
  };
}
