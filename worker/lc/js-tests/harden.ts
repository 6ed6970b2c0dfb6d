// Freezes the realm's built-ins, so that a candidate can't change what they mean to the tests that share them.

export function harden(): void {
  const { defineProperty, freeze, getOwnPropertyDescriptor, getPrototypeOf } = Object;
  const seen = new Set<unknown>([globalThis]);

  // Assigning to a name that a frozen prototype has would throw, and `this.name = …` in an Error is ordinary code.
  function allowOverride(prototype: object, name: string): void {
    const value: unknown = getOwnPropertyDescriptor(prototype, name)?.value;
    if (value === undefined) return;
    defineProperty(prototype, name, {
      get: () => value,
      set(this: object, replacement: unknown) {
        defineProperty(this, name, { value: replacement, writable: true, enumerable: true, configurable: true });
      },
    });
  }

  function deepFreeze(value: unknown): void {
    if (Object(value) !== value || seen.has(value)) return;
    seen.add(value);
    const object = freeze(value as object);
    deepFreeze(getPrototypeOf(object));
    for (const key of Reflect.ownKeys(object)) {
      Object.values(getOwnPropertyDescriptor(object, key) ?? {}).forEach(deepFreeze);
    }
  }

  const errors = [Error, TypeError, RangeError, SyntaxError, ReferenceError].map(({ prototype }) => prototype);
  const overridable = [Object.prototype, getPrototypeOf(harden) as object, ...errors];
  const inherited = overridable.flatMap((prototype) =>
    Object.getOwnPropertyNames(prototype).map((name) => [prototype, name] as const),
  );
  const values = inherited.map(([prototype, name]) => getOwnPropertyDescriptor(prototype, name)?.value as unknown);
  for (const [prototype, name] of inherited) allowOverride(prototype, name);
  values.forEach(deepFreeze);

  // These two are obsolete, and are likely names for a candidate's own functions.
  for (const name of ["escape", "unescape"]) Reflect.deleteProperty(globalThis, name);
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    deepFreeze(Reflect.get(globalThis, name));
    defineProperty(globalThis, name, { writable: false, configurable: false });
  }
  // No global name leads to the prototypes of these.
  /* eslint-disable @typescript-eslint/no-empty-function */
  const functions = [async function () {}, function* () {}, async function* () {}];
  /* eslint-enable @typescript-eslint/no-empty-function */
  const iterators = [[], "", new Map(), new Set()].map((iterable) => iterable[Symbol.iterator]());
  [...functions, ...iterators, "".matchAll(/./g)].forEach(deepFreeze);
}
