// Lets a test see what the package keeps quiet: each module that it compiles for a script, and each that it fails to.

/** Gives a tally that grows. While its `isForbidden` is set, compiling throws, as a host's policy makes it. */
export function watchCompiling() {
  const tally = { sizes: [], failures: [], isForbidden: false };
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      try {
        if (tally.isForbidden) throw new WebAssembly.CompileError("Wasm code generation disallowed by embedder");
        const module = new Module(bytes);
        if (Module.exports(module).some(({ name }) => name === "enter")) tally.sizes.push(bytes.length);
        return module;
      } catch (thrown) {
        tally.failures.push(thrown.message);
        throw thrown;
      }
    },
  });
  return tally;
}
