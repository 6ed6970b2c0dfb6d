// The `test` and `assert` that a test file gets. They are not globals, so a candidate can neither call nor replace them.

export interface Reporter {
  register: (name: string, body: () => unknown) => void;
  /** The host keeps this, so catching the error that follows does not undo it. */
  failed: (problem: string) => void;
  /** A test is about to call one of the candidate's functions. */
  calling: (file: string, call: string) => void;
}

export type Callable = (...args: unknown[]) => unknown;

export function setUpHarness(reporter: Reporter, show: (value: unknown) => string): object {
  const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;
  const same = (one: unknown, other: unknown): boolean => one === other || Object.is(one, other);

  function deepSame(actual: unknown, expected: unknown, parents: unknown[] = []): boolean {
    if (same(actual, expected)) return true;
    if (!isObject(actual) || !isObject(expected)) return false;
    if (parents.includes(expected)) return parents.includes(actual);
    const nested = (one: unknown, other: unknown): boolean => deepSame(one, other, [...parents, actual, expected]);
    if ([Array, Map, Set, Date, RegExp, Error].some((kind) => actual instanceof kind !== expected instanceof kind)) {
      return false;
    }
    if (Array.isArray(expected) && actual.length !== expected.length) return false;
    if (expected instanceof Date) return same(Date.prototype.getTime.call(actual), expected.getTime());
    if (expected instanceof RegExp) return (actual as unknown as RegExp).toString() === expected.toString();
    if (expected instanceof Error && (actual.name !== expected.name || actual.message !== expected.message))
      return false;
    if (expected instanceof Map || expected instanceof Set) {
      const unmatched = [...(actual as unknown as Iterable<unknown>)];
      for (const item of expected) {
        const index = unmatched.findIndex((other) => nested(other, item));
        if (index < 0) return false;
        unmatched.splice(index, 1);
      }
      return unmatched.length === 0;
    }
    const keys = Object.keys(expected);
    return (
      keys.length === Object.keys(actual).length &&
      keys.every((key) => Object.hasOwn(actual, key) && nested(actual[key], expected[key]))
    );
  }

  function fail(problem: string, note?: unknown): never {
    reporter.failed(note === undefined ? problem : `${problem} (${show(note)})`);
    throw new Error("An assertion failed");
  }

  const comparison =
    (holds: (actual: unknown, expected: unknown) => boolean, wanted = "") =>
    (actual: unknown, expected: unknown, note?: unknown): void => {
      if (!holds(actual, expected)) fail(`expected ${wanted}${show(expected)}, but got ${show(actual)}`, note);
    };

  const isErrorClass = (value: unknown): value is ErrorConstructor =>
    typeof value === "function" && (value === Error || value.prototype instanceof Error);

  function isWanted(thrown: unknown, wanted: unknown): boolean {
    if (isErrorClass(wanted) && wanted !== Error) return thrown instanceof wanted;
    if (typeof wanted === "function" && wanted !== Error) return (wanted as Callable)(thrown) === true;
    // A slip in the code raises one of these, so it counts only for a test that asks for it by name.
    const isMistake = thrown instanceof TypeError || thrown instanceof ReferenceError;
    const isOverflow = thrown instanceof Error && thrown.name === "InternalError";
    if ((isMistake || isOverflow) && !(isObject(wanted) && wanted.name === thrown.name)) return false;
    if (wanted instanceof RegExp) return wanted.test(String(thrown));
    if (!isObject(wanted)) return wanted !== Error || thrown instanceof Error;
    const keys = wanted instanceof Error ? ["name", "message"] : Object.keys(wanted);
    return keys.every((key) => {
      const [actual, expected] = [isObject(thrown) ? thrown[key] : undefined, wanted[key]];
      return expected instanceof RegExp ? expected.test(String(actual)) : deepSame(actual, expected);
    });
  }

  function checkThrown(ending: { thrown: unknown } | { returned: unknown }, wanted: unknown, note: unknown): void {
    if ("thrown" in ending && isWanted(ending.thrown, wanted)) return;
    const like = isObject(wanted) ? ` like ${show(wanted)}` : "";
    const came = "thrown" in ending ? `threw ${show(ending.thrown)}` : `returned ${show(ending.returned)}`;
    const problem = `expected it to throw new ${isErrorClass(wanted) ? wanted.name : "Error"}(…)${like}, but it ${came}`;
    fail(problem, typeof wanted === "string" ? wanted : note);
  }

  function throws(action: () => unknown, wanted?: unknown, note?: unknown): void {
    let returned;
    try {
      returned = action();
    } catch (thrown) {
      checkThrown({ thrown }, wanted, note);
      return;
    }
    checkThrown({ returned }, wanted, note);
  }

  async function rejects(action: unknown, wanted?: unknown, note?: unknown): Promise<void> {
    await Promise.resolve(typeof action === "function" ? (action as Callable)() : action).then(
      (returned: unknown) => checkThrown({ returned }, wanted, note),
      (thrown: unknown) => checkThrown({ thrown }, wanted, note),
    );
  }

  function ok(value: unknown, note?: unknown): void {
    if (!value) fail(`expected a condition to be true, but it was ${show(value)}`, note);
  }

  const equal = comparison(same);
  const notEqual = comparison((actual, expected) => !same(actual, expected), "anything but ");
  const deepEqual = comparison((actual, expected) => deepSame(actual, expected));
  const notDeepEqual = comparison((actual, expected) => !deepSame(actual, expected), "anything but ");
  const assert = Object.assign(ok, {
    ok,
    equal,
    notEqual,
    deepEqual,
    notDeepEqual,
    strictEqual: equal,
    notStrictEqual: notEqual,
    deepStrictEqual: deepEqual,
    notDeepStrictEqual: notDeepEqual,
    match: comparison((text, pattern) => typeof text === "string" && (pattern as RegExp).test(text), "a match for "),
    throws,
    rejects,
    doesNotThrow: (action: () => unknown) => void action(),
    fail: (note?: unknown) => fail("it reached a point that it must not", note),
  });

  /** Lets a failure name the input, without showing any of the test's code. */
  function watch(file: string, name: string, value: unknown): unknown {
    // A class is left as it is, because tests compare it by identity.
    if (typeof value !== "function" || /^[A-Z]/.test(name === "default" ? value.name : name)) return value;
    return new Proxy(value as Callable, {
      apply(target, self, args) {
        reporter.calling(file, `${name === "default" ? target.name : name}(${args.map(show).join(", ")})`);
        return target.apply(self, args as unknown[]);
      },
    });
  }

  return { test: reporter.register, assert, watch };
}
