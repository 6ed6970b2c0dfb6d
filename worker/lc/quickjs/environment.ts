// Gives a fresh QuickJS realm its timers and a silent console, and takes away dynamic evaluation.
// Each function in this folder is sent to the sandbox as source text, so it must use nothing from outside itself.

export interface Environment {
  /** Runs the next timer that is due by `deadline` on a clock that never really waits. False if there is none. */
  runTimer: (deadline: number) => boolean;
  now: () => number;
  /** A short text for any value, as a programmer would write it. */
  show: (value: unknown) => string;
  /** JSON of a `Thrown`. */
  describeThrown: (thrown: unknown) => string;
}

export interface Thrown {
  text: string;
  stack: string;
  /** "mistake" is a ReferenceError or a TypeError, which is what a slip in the code raises. */
  kind: "error" | "mistake" | "value";
}

export function setUpEnvironment(): Environment {
  // Taken now, because the candidate can replace the globals.
  const { stringify } = JSON;
  const { apply, getPrototypeOf } = Reflect;
  const errors = { any: Error.prototype, type: TypeError.prototype, reference: ReferenceError.prototype };
  const ignore = (): undefined => undefined;

  // eslint-disable-next-line @typescript-eslint/no-empty-function -- One function of each kind, for its prototype.
  for (const sample of [function () {}, async function () {}, function* () {}, async function* () {}]) {
    Object.defineProperty(getPrototypeOf(sample), "constructor", { value: undefined });
  }

  const timers = new Map<number, { due: number; repeat: number | undefined; run: () => unknown }>();
  let now = 0;
  let lastTimer = 0;
  const scheduler =
    (repeats: boolean) =>
    (callback: () => unknown, delay?: unknown, ...args: unknown[]): number => {
      const wait = Math.max(Number(delay) || 0, 1);
      const run = (): unknown => apply(callback, undefined, args);
      timers.set(++lastTimer, { due: now + wait, repeat: repeats ? wait : undefined, run });
      return lastTimer;
    };
  const cancel = (id: number): void => void timers.delete(id);

  Object.assign(globalThis, {
    eval: undefined,
    Function: undefined,
    console: Object.fromEntries(["log", "info", "warn", "error", "debug", "table"].map((name) => [name, ignore])),
    setTimeout: scheduler(false),
    setInterval: scheduler(true),
    requestAnimationFrame: (callback: () => unknown) => scheduler(false)(callback, 16, now + 16),
    clearTimeout: cancel,
    clearInterval: cancel,
    cancelAnimationFrame: cancel,
    queueMicrotask: (callback: () => unknown) => void Promise.resolve().then(callback),
  });

  function runTimer(deadline: number): boolean {
    const next = [...timers].sort(([, one], [, other]) => one.due - other.due).at(0);
    if (!next || next[1].due > deadline) return false;
    const [id, timer] = next;
    now = timer.due;
    if (timer.repeat === undefined) timers.delete(id);
    else timer.due += timer.repeat;
    timer.run();
    return true;
  }

  function inherits(value: unknown, prototype: object): boolean {
    if (typeof value !== "object" || value === null) return false;
    const parent = getPrototypeOf(value);
    return parent === prototype || inherits(parent, prototype);
  }

  function show(value: unknown, depth = 0): string {
    if (typeof value === "string") return stringify(value.length > 200 ? `${value.slice(0, 200)}…` : value);
    if (typeof value === "function") return "a function";
    if (typeof value === "bigint") return `${value}n`;
    if (typeof value !== "object" || value === null) return String(value);
    if (value instanceof Promise) return "a Promise";
    if (value instanceof Error || value instanceof RegExp || value instanceof Date) return show(String(value));
    if (depth > 3) return "…";
    const list = <T>(items: T[], showItem: (item: T) => string): string =>
      items.slice(0, 20).map(showItem).join(", ") + (items.length > 20 ? ", …" : "");
    if (Array.isArray(value)) return `[${list(value, (item) => show(item, depth + 1))}]`;
    if (value instanceof Map) return `Map(${show([...value], depth)})`;
    if (value instanceof Set) return `Set(${show([...value], depth)})`;
    return `{${list(Object.entries(value), ([key, item]) => `${show(key)}: ${show(item, depth + 1)}`)}}`;
  }

  function describeThrown(thrown: unknown): string {
    const isError = inherits(thrown, errors.any);
    const isMistake = inherits(thrown, errors.type) || inherits(thrown, errors.reference);
    const text = isError || typeof thrown === "string" ? String(thrown) : show(thrown);
    const stack = isError ? (thrown as Error).stack : "";
    const kind = isMistake ? "mistake" : isError ? "error" : "value";
    // With no prototype, a `toJSON` that the candidate planted is not called.
    return stringify({ __proto__: null, text, stack, kind });
  }

  return { runTimer, now: () => now, show: (value) => show(value), describeThrown };
}
