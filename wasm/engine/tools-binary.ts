// Loads the second binary: LC, the formatter, the editor analysis and the grammar. Running a script never needs it.
import toolsFile from "#assets/files/tools";
import createBindings, { type MainModule } from "#tools";
import { type EngineSource, Loader } from "./binary.js";
import { bind } from "./embind.js";

/** Enough for the core to refuse a source that is too large, CRLF or not, and wider than any line of one that isn't. */
export const BEYOND_ANY_SOURCE = 9 << 20;

const loader = new Loader(async (module, onFailure) => (await bind(createBindings, module, onFailure)).bindings);

export const loadTools = (source?: EngineSource): Promise<MainModule> => loader.load(() => source ?? toolsFile());

/** Every call that needs the binary loads it. Call this first only to say where it is. */
export async function init(source: EngineSource): Promise<void> {
  await loadTools(source);
}
