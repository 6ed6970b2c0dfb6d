// The engines that are compared. `load` does an engine's one-time set-up, which is not timed. It returns a function
// that runs a program's source in a fresh sandbox, frees the sandbox, and gives the program's result.

/** The package's defaults, spelled out so that they are sure to be on. The peers run with no limits. */
export const LIMITS = { maxSteps: 50_000_000, maxMemory: 64 * 2 ** 20, timeoutMs: 30_000 };

/** The engine whose time counts as 1. */
export const BASELINE = "lua";

async function loadMyxo() {
  const { execute, init } = await import("myxo-wasm");
  await init();
  return async (source) => {
    const { ok, value, error } = await execute(source, LIMITS);
    if (!ok) throw new Error(`line ${error.line}: ${error.message}`);
    return value;
  };
}

async function loadLua() {
  const { LuaFactory } = await import("wasmoon");
  const factory = new LuaFactory();
  await factory.getLuaModule();
  return async (source) => {
    const lua = await factory.createEngine();
    try {
      return lua.doStringSync(source);
    } finally {
      lua.global.close();
    }
  };
}

async function loadQuickJs() {
  const { getQuickJS } = await import("quickjs-emscripten");
  const quickJs = await getQuickJS();
  return (source) => quickJs.evalCode(`(() => {\n${source}\n})()`);
}

export const engines = [
  { name: "myxo", extension: "myx", load: loadMyxo },
  { name: "lua", extension: "lua", load: loadLua },
  { name: "quickjs", extension: "js", load: loadQuickJs },
];
