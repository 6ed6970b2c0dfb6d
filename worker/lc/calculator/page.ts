// Connects a sandbox to a document that stays in the host, so that a candidate can change the page but not how it is read.
// Only text crosses. The sandbox knows a host object by a number, and reaches just the members in dom-members.ts.
import type { QuickJSHandle } from "quickjs-emscripten-core";
import { isHandler, METHODS, READABLE, WRITABLE } from "./dom-members.js";
import { all, Behaviour, countTags, isElement, isNode, makeEvent } from "./dom.js";
import { type Request, setUpWindow, type Wire } from "./window.js";
import type { Sandbox } from "../quickjs/sandbox.js";

/** The DOM lies outside the sandbox's heap, so what a candidate may put into it is capped too, in characters. */
const DOM_BUDGET = 2_000_000;
/** How long, on the sandbox's clock, a user waits for the page to react. */
const PATIENCE_MS = 2000;

const ABSENT: Wire = { is: "absent" };

type Members = Record<string, unknown>;
type Listener = (this: unknown, event: Event) => unknown;

/** A `style` or a `dataset`, whose member names are the candidate's to choose. */
class OpenRecord {
  constructor(
    readonly read: (name: string) => unknown,
    readonly write: (name: string, value: string) => void,
    readonly members: object = {},
  ) {}
}

const dashed = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

function openRecord(element: HTMLElement, kind: "style" | "dataset"): OpenRecord {
  if (kind === "dataset") {
    return new OpenRecord(
      (name) => element.getAttribute(`data-${dashed(name)}`) ?? undefined,
      (name, value) => element.setAttribute(`data-${dashed(name)}`, value),
    );
  }
  const { style } = element;
  return new OpenRecord(
    (name) => (name === "cssText" ? style.cssText : style.getPropertyValue(dashed(name))),
    (name, value) => {
      if (name === "cssText") style.cssText = value;
      else style.setProperty(dashed(name), value);
    },
    {
      getPropertyValue: style.getPropertyValue.bind(style),
      setProperty: style.setProperty.bind(style),
      removeProperty: style.removeProperty.bind(style),
    },
  );
}

export class Page {
  private readonly objects: object[] = [];
  private readonly ids = new Map<object, number>();
  private readonly listeners = new Map<number, Listener>();
  private readonly behaviour: Behaviour;
  /** Receives `load`. The window's other listeners go to the document, which the same events bubble through. */
  private readonly loadTarget: HTMLElement;
  private readonly runCallback: QuickJSHandle;
  /** What listeners returned, since an async one reports its error through its promise. */
  private returned: QuickJSHandle[] = [];
  private readyState: DocumentReadyState = "loading";
  private doing = "Loading it";
  private spent = 0;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly document: Document,
  ) {
    this.behaviour = new Behaviour(() => {
      const repair = 'Give each button type="button", or remove the <form>.';
      sandbox.fail(`index.html: ${this.doing} submits a form, which reloads the page. ${repair}`);
    });
    for (const element of all(document, "*")) this.behaviour.complete(element);
    Object.defineProperty(document, "readyState", { get: () => this.readyState });
    this.loadTarget = document.createElement("div");
    const targetFor = (type: string): EventTarget => (type === "load" ? this.loadTarget : document);
    this.encode({
      document,
      createEvent: makeEvent.bind(null, document),
      addEventListener: (type: string, listener: Listener, capture?: boolean) =>
        targetFor(type).addEventListener(type, listener, capture),
      removeEventListener: (type: string, listener: Listener, capture?: boolean) =>
        targetFor(type).removeEventListener(type, listener, capture),
    });

    const { context } = sandbox;
    const ask = context.newFunction("ask", (request) =>
      context.newString(sandbox.stopwatch.during("paused", () => this.answer(context.getString(request)))),
    );
    this.runCallback = sandbox.install(setUpWindow, ask);
  }

  finishLoading(): void {
    this.act("Loading the page", () => {
      this.readyState = "interactive";
      this.document.dispatchEvent(makeEvent(this.document, "DOMContentLoaded", true, false));
      this.readyState = "complete";
      this.loadTarget.dispatchEvent(makeEvent(this.document, "load", false, false));
    });
  }

  /** Does what a user would, and lets the page react. `doing` starts a sentence. */
  act(doing: string, action: () => void): void {
    this.doing = doing;
    action();
    this.sandbox.settle(PATIENCE_MS);
    for (const value of this.returned) {
      const state = this.sandbox.context.getPromiseState(value);
      if (state.type === "rejected") this.sandbox.unwrap({ error: state.error }, doing);
    }
    this.returned = [];
  }

  private charge(cost: number): void {
    this.spent += cost;
    if (this.spent <= DOM_BUDGET) return;
    throw this.sandbox.fail("calculator.js changes the page far too much. Look for a loop that never ends.");
  }

  private answer(json: string): string {
    try {
      this.charge(json.length + countTags(json) ** 2 / 4);
      return JSON.stringify(this.perform(JSON.parse(json) as Request));
    } catch (thrown) {
      return JSON.stringify({ is: "error", message: (thrown as Error).message } satisfies Wire);
    }
  }

  private perform({ action, id, name, args }: Request): Wire {
    const target = this.object(id);
    const values = args.map((wire) => this.decode(wire));
    if (typeof name !== "string") return ABSENT;
    if (action === "get") return this.get(target, name);
    if (action === "set") return this.set(target, name, values[0]);
    return this.call(target, name, values);
  }

  private method(target: object, name: string): ((...args: unknown[]) => unknown) | undefined {
    const member = METHODS.has(name) && ((target instanceof OpenRecord ? target.members : target) as Members)[name];
    return typeof member === "function" ? (...args) => Reflect.apply(member, target, args) as unknown : undefined;
  }

  private get(target: object, name: string): Wire {
    if (this.method(target, name)) return { is: "method" };
    if (target instanceof OpenRecord) return this.encode(target.read(name));
    if (isElement(target) && (name === "style" || name === "dataset")) return this.encode(openRecord(target, name));
    if ((READABLE.has(name) || WRITABLE.has(name) || isHandler(name)) && name in target) {
      return this.encode((target as Members)[name], name === "classList");
    }
    return ABSENT;
  }

  private set(target: object, name: string, value: unknown): Wire {
    if (target instanceof OpenRecord) target.write(name, String(value));
    else if (!(name in target)) return ABSENT;
    else if (isHandler(name)) Reflect.set(target, name, typeof value === "function" ? value : null);
    else if (WRITABLE.has(name)) Reflect.set(target, name, value instanceof Object ? "[object Object]" : value);
    else return ABSENT;
    return { is: "plain" };
  }

  private call(target: object, name: string, args: unknown[]): Wire {
    const method = this.method(target, name);
    if (!method) return ABSENT;
    if (name === "cloneNode" && isNode(target)) this.charge(sizeOf(target));
    const result = method(...args);
    if (name === "addEventListener" && args[3] === true) {
      const remove = this.method(target, "removeEventListener");
      method(args[0], () => remove?.(...args), args[2]);
    }
    // The library finds nothing as `undefined` where the standard says `null`.
    return this.encode(name === "querySelector" ? (result ?? null) : result);
  }

  private object(id: number): object {
    if (!Number.isInteger(id) || !(id in this.objects)) throw new TypeError("not a DOM object");
    return this.objects[id];
  }

  /** A collection crosses as a copy, unless it `staysLive`. */
  private encode(value: unknown, staysLive = false): Wire {
    if (typeof value === "number") return { is: "number", text: String(value) };
    if (typeof value === "function") {
      const known = [...this.listeners].find(([, listener]) => listener === value);
      return known ? { is: "callback", id: known[0] } : ABSENT;
    }
    if (typeof value !== "object" || value === null) return { is: "plain", value: value as string | undefined };
    if (!staysLive && !isNode(value) && "length" in value) {
      return { is: "list", items: Array.from(value as ArrayLike<unknown>, (item) => this.encode(item)) };
    }
    const id = this.ids.get(value) ?? this.objects.push(value) - 1;
    this.ids.set(value, id);
    if (isNode(value)) this.behaviour.complete(value);
    if (!isElement(value)) return { is: "object", id };
    const tag = value.localName.replace(/^./, (letter) => letter.toUpperCase());
    return { is: "object", id, classes: ["Node", "Element", "HTMLElement", `HTML${tag}Element`] };
  }

  private decode(wire: Wire): unknown {
    if (wire.is === "number") return Number(wire.text);
    if (wire.is === "object") return this.object(wire.id);
    if (wire.is === "callback") return this.listener(wire.id);
    // A forged request could hold any JSON here.
    return wire.is === "plain" && !((wire.value as unknown) instanceof Object) ? wire.value : undefined;
  }

  private listener(id: number): Listener {
    const listener = this.listeners.get(id) ?? ((event: Event) => this.notify(id, event));
    this.listeners.set(id, listener);
    return listener;
  }

  /** False if the callback returned false, which is how an `onclick` cancels its event. */
  private notify(id: number, event: Event): boolean {
    const { sandbox } = this;
    const call: Wire[] = [{ is: "callback", id }, this.encode(event.currentTarget), this.encode(event)];
    const result = sandbox.call(this.runCallback, sandbox.context.newString(JSON.stringify(call)));
    const value = sandbox.unwrap(result, this.doing);
    this.returned.push(value);
    return !sandbox.context.eq(value, sandbox.context.false);
  }
}

function sizeOf(node: Node): number {
  const own = 50 + (node.nodeValue?.length ?? 0);
  return Array.from(node.childNodes).reduce((size, child) => size + sizeOf(child), own);
}
