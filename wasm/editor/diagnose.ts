// `check`, for an editor: it also reads the modules that the file weaves.
import { checkWith } from "../run/check.js";
import type { Diagnostic, Options } from "../types.js";
import { surroundingsOf } from "./surroundings.js";

/** What `check` finds, knowing what each module exposes. A module that is missing or doesn't parse is marked at its `weave`. */
export async function diagnose(source: string, options: Options = {}): Promise<Diagnostic[]> {
  const { modules } = await surroundingsOf(source, options);
  return checkWith((options.moduleLoader ?? options.dir) === undefined ? undefined : modules, source, options);
}
