// Starts one of Emscripten's modules from a binary that the package has loaded itself.

export function bind<Bindings>(
  create: (options: unknown) => Promise<Bindings>,
  module: WebAssembly.Module,
): Promise<Bindings> {
  return new Promise((resolve, reject) => {
    create({
      instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) {
        WebAssembly.instantiate(module, imports).then(done).catch(reject);
      },
    }).then(resolve, reject);
  });
}
