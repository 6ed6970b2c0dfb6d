// The engines that are compared. `load` does an engine's one-time set-up, which is not timed. It returns a function
// that runs a program's source in a fresh sandbox, frees the sandbox, and gives the program's result.
import { measure } from "../measure.mjs";

/** The package's defaults, spelled out so that they are sure to be on. The peers run with no limits. */
export const LIMITS = { maxSteps: 50_000_000, maxMemory: 64 * 2 ** 20, timeoutMs: 30_000 };

/** A page must say where Lua's binary is, or it would be fetched from a CDN. */
export const binaries = { lua: undefined };

export async function runMyxo(source, options) {
  const { execute } = await import("myxo-wasm");
  const result = await execute(source, options);
  if (!result.ok) throw new Error(`line ${result.error.line}: ${result.error.message}`);
  return result;
}

function loadMyxo() {
  return async (source, limits = LIMITS) => (await runMyxo(source, limits)).value;
}

async function loadLua() {
  const { LuaFactory } = await import("wasmoon");
  const factory = new LuaFactory(binaries.lua);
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

/** The host's own JIT, with no sandbox: the limit of what compiling could gain. */
const loadV8 = () => (source) => new Function(source)();

export const engines = {
  myxo: { extension: "myx", load: loadMyxo },
  lua: { extension: "lua", load: loadLua },
  quickjs: { extension: "js", load: loadQuickJs },
  v8: { extension: "js", load: loadV8 },
};

export const loaded = (name) => (engines[name].run ??= engines[name].load());

/** `sources` are by engine name. */
export async function timeProgram({ name, sources, expected }, rounds) {
  const ways = {};
  for (const [engine, source] of Object.entries(sources)) {
    const run = await loaded(engine);
    ways[engine] = () => run(source);
  }
  return measure({ name, ways, expected }, rounds);
}
