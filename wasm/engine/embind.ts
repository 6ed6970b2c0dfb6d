// Starts one of Emscripten's modules from a binary that the package has loaded itself.
import { contain } from "./containment.js";

/** `onFailure` is called, perhaps often, once the instance can no longer be used. */
export async function bind<Bindings extends object>(
  create: (options: unknown) => Promise<Bindings>,
  module: WebAssembly.Module,
  onFailure: () => void,
): Promise<{ bindings: Bindings; instance: WebAssembly.Instance }> {
  let instance!: WebAssembly.Instance;
  const bindings = await new Promise<Bindings>((resolve, reject) => {
    create({
      instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) {
        WebAssembly.instantiate(module, imports)
          .then((made) => done((instance = made)))
          .catch(reject);
      },
    }).then(resolve, reject);
  });
  contain(bindings, onFailure);
  return { bindings, instance };
}
