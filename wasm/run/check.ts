// What can be known of a script without running it. Both calls take the options that `execute` would be given.
import { type Engine, loadedEngine } from "../engine/load.js";
import { readChecked, readPlan, writeHost } from "../engine/engine-messages.generated.js";
import { flowsOf } from "./flows.js";
import { languageOf, requireCompiled, type Script, withHandle } from "./script.js";
import { DEFAULT_MAX_MEMORY, DEFAULT_TIMEOUT_MS, settingsOf } from "./settings.js";
import type { ByteWriter } from "../engine/bytes.js";
import { asksApproval, capabilitiesOf, type Capability } from "../fence/capabilities.js";
import type { Bound, CapabilityBound, Diagnostic, Options, Plan } from "../types.js";

type Woven = { path: string; source: string }[];

function hostOf(
  engine: Engine,
  program: string | Script,
  options: Options,
  modules?: Woven,
): (out: ByteWriter) => void {
  const settings = settingsOf(engine, options, "execute", languageOf(program, options));
  const listsCapabilities = (options.natives ?? options.mcp ?? options.allow) !== undefined;
  const globals = Object.keys(settings.globals ?? {});
  return (out) =>
    writeHost(out, {
      ...settings,
      listsCapabilities,
      globals,
      listsModules: modules !== undefined,
      modules: modules ?? [],
    });
}

/** Syntax errors, unknown names, wrong argument counts, and capabilities that would be refused, in source order. */
export function check(program: string | Script, options: Options = {}): Diagnostic[] {
  return checkWith(undefined, program, options);
}

/** With the `modules` that the script weaves, a plain `weave` no longer leaves every name in doubt. */
export function checkWith(modules: Woven | undefined, program: string | Script, options: Options): Diagnostic[] {
  const engine = loadedEngine();
  const host = hostOf(engine, program, options, modules);
  const { maxMemory = DEFAULT_MAX_MEMORY, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  return withHandle(
    engine,
    program,
    options,
    (script) => readChecked(engine.receive(script.check(engine.send(host), maxMemory, timeoutMs))).findings,
  );
}

function withUnasked(bound: CapabilityBound, capability: Capability | undefined): CapabilityBound {
  if (!capability || !asksApproval(capability)) return bound;
  const figureOf = (each: Bound): number => (each === "unbounded" ? Infinity : each);
  const each = Math.min(capability.confirmAbove, capability.max);
  const product = each > 0 ? each * figureOf(bound.calls) : 0;
  // As doubles, three times 0.7 falls short of 2.1.
  const most = Math.min(figureOf(bound.worstValue), Math.max(product, Number(product.toPrecision(15))));
  return { ...bound, unasked: most === Infinity ? "unbounded" : most };
}

/** What the script declares and uses, and the most that it could spend. Throws a `MyxoError` if it doesn't parse. */
export function plan(program: string | Script, options: Options = {}): Plan {
  const engine = loadedEngine();
  const host = hostOf(engine, program, options);
  return withHandle(engine, program, options, (script) => {
    requireCompiled(engine, script, options);
    const { bounds, blindSpots, ...names } = readPlan(engine.receive(script.plan(engine.send(host))));
    const capabilities = capabilitiesOf(options, engine);
    const clean = names.undeclared.length + names.unused.length + names.ungranted.length === 0;
    const flows = flowsOf(
      [...capabilities].filter(([name]) => bounds.some((bound) => bound.name === name)),
      options,
    );
    return {
      ...names,
      clean,
      bounds: Object.fromEntries(
        bounds.map(({ name, ...bound }) => [name, withUnasked(bound, capabilities.get(name))]),
      ),
      ...(flows.length > 0 && { flows }),
      blindSpots,
    };
  });
}
