// Loads a WebAssembly binary once, from wherever the host has it.
import { loadBinary } from "#platform";

/** Where a binary is, or the binary itself. */
export type EngineSource = string | URL | ArrayBuffer | ArrayBufferView | WebAssembly.Module;

async function compile(source: EngineSource): Promise<WebAssembly.Module> {
  const binary = typeof source === "string" || source instanceof URL ? await loadBinary(source) : source;
  return binary instanceof WebAssembly.Module ? binary : WebAssembly.compile(binary);
}

/** Only the first load that succeeds has any effect. */
export function loader<Loaded>(
  start: (module: WebAssembly.Module) => Promise<Loaded>,
): (source: () => EngineSource) => Promise<Loaded> {
  let loading: Promise<Loaded> | undefined;
  return (source) =>
    (loading ??= compile(source())
      .then(start)
      .catch((thrown: unknown) => {
        loading = undefined;
        throw thrown;
      }));
}
