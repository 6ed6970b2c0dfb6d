// Gives the sandbox `window` and `document`, as proxies that ask the host's DOM for everything.
// Nothing here is trusted: a candidate that subverts it gains only requests that it could make anyway.

/** A value as it crosses the boundary. */
export type Wire =
  | { is: "plain"; value?: string | boolean | null }
  | { is: "number"; text: string }
  | { is: "object"; id: number; classes?: string[] }
  | { is: "callback"; id: number }
  | { is: "list"; items: Wire[] }
  | { is: "method" | "absent" }
  | { is: "error"; message: string };

export interface Request {
  action: "get" | "set" | "call";
  id: number;
  name: string;
  args: Wire[];
}

/** `ask` takes and gives JSON, and object 0 is the window. Returns the function by which the host runs a callback. */
export function setUpWindow(ask: (request: string) => string): (call: string) => unknown {
  const { parse, stringify } = JSON;
  const proxies = new Map<number, object>();
  const ids = new Map<unknown, number>();
  const classesOf = new Map<unknown, string[]>();
  const callbacks: unknown[] = [];

  function encode(value: unknown): Wire {
    const id = ids.get(value);
    if (id !== undefined) return { is: "object", id };
    if (typeof value === "number") return { is: "number", text: String(value) };
    if (value === undefined || value === null || typeof value === "boolean") return { is: "plain", value };
    // eslint-disable-next-line @typescript-eslint/no-base-to-string -- The DOM makes text of anything.
    if (typeof value !== "function") return { is: "plain", value: String(value) };
    if (!callbacks.includes(value)) callbacks.push(value);
    return { is: "callback", id: callbacks.indexOf(value) };
  }

  function decode(wire: Wire): unknown {
    switch (wire.is) {
      case "plain":
        return wire.value;
      case "number":
        return Number(wire.text);
      case "object":
        return proxies.get(wire.id) ?? makeProxy(wire.id, wire.classes ?? []);
      case "callback":
        return callbacks[wire.id];
      case "list": {
        const items = wire.items.map(decode);
        return Object.defineProperty(items, "item", { value: (index: number) => items[index] ?? null });
      }
      case "error":
        throw new TypeError(wire.message);
      default:
        return undefined;
    }
  }

  const send = (action: Request["action"], id: number, name: string, args: unknown[] = []): Wire =>
    parse(ask(stringify({ action, id, name, args: args.map(encode) }))) as Wire;

  function callMethod(id: number, name: string, args: unknown[]): unknown {
    if (!name.endsWith("EventListener")) return decode(send("call", id, name, args));
    const [type, listener, options] = args as [string, unknown, AddEventListenerOptions | boolean | null | undefined];
    const flags = typeof options === "object" ? [options?.capture, options?.once] : [options];
    return decode(send("call", id, name, [type, listener, ...flags.map(Boolean)]));
  }

  function makeProxy(id: number, classes: string[]): object {
    // The target holds only the properties that the candidate itself adds.
    const proxy = new Proxy<Record<string | symbol, unknown>>(
      {},
      {
        get(own, name) {
          if (typeof name === "symbol" || name in own) return own[name];
          const found = send("get", id, name);
          return found.is === "method" ? (...args: unknown[]) => callMethod(id, name, args) : decode(found);
        },
        set(own, name, value) {
          const answer = typeof name === "symbol" ? undefined : send("set", id, name, [value]);
          if (!answer || answer.is === "absent") own[name] = value;
          else decode(answer);
          return true;
        },
        has: (own, name) => name in own || (typeof name === "string" && send("get", id, name).is !== "absent"),
      },
    );
    proxies.set(id, proxy);
    ids.set(proxy, id);
    classesOf.set(proxy, classes);
    return proxy;
  }

  const stored = new Map<string, string>();
  const storage = {
    getItem: (key: string) => stored.get(key) ?? null,
    setItem: (key: string, value: unknown) => void stored.set(key, String(value)),
    removeItem: (key: string) => void stored.delete(key),
    clear: () => stored.clear(),
  };
  const document = decode(send("get", 0, "document")) as Document;
  const globals: Record<string, unknown> = {
    window: globalThis,
    self: globalThis,
    document,
    localStorage: storage,
    sessionStorage: storage,
    alert: () => undefined,
    addEventListener: (...args: unknown[]) => callMethod(0, "addEventListener", args),
    removeEventListener: (...args: unknown[]) => callMethod(0, "removeEventListener", args),
    Event: function (type: string, options?: EventInit) {
      return callMethod(0, "createEvent", [type, Boolean(options?.bubbles), Boolean(options?.cancelable)]);
    },
  };
  const kinds = ["", "Input", "Select", "Button", "Output", "Form"].map((kind) => `HTML${kind}Element`);
  for (const name of ["Node", "Element", ...kinds]) {
    globals[name] = { [Symbol.hasInstance]: (value: unknown) => classesOf.get(value)?.includes(name) };
  }
  Object.assign(globalThis, globals);

  // As in a browser, an element's id is a global name that any declaration overrides.
  const named = Array.from(document.querySelectorAll("[id]"), (element) => [element.id, element] as const);
  Object.setPrototypeOf(globalThis, Object.fromEntries(named));

  callMethod(0, "addEventListener", ["load", (event: Event) => window.onload?.(event) as unknown]);

  return (call) => {
    const [callback, self, event] = (parse(call) as Wire[]).map(decode);
    return (callback as (event: unknown) => unknown).call(self, event);
  };
}
