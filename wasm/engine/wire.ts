// Values to and from the wire format that core/myxo/object/wire.h describes.
import type { ByteReader, ByteWriter } from "./bytes.js";
import type { HostValue, Value } from "../types.js";
import { isPlain } from "../base/validate.js";

const Tag = { void: 0, dead: 1, live: 2, number: 3, string: 4, list: 5, mesh: 6 } as const;
const NEW_KEY = 255;
export const MAX_DEPTH = 1000;

/** Something that can't cross. It gathers its path on the way out, so that encoding good data keeps none. */
class NotData extends Error {
  readonly path: (string | number)[] = [];
}

function formatPath(path: (string | number)[]): string {
  const steps = path.map((step) => `[${JSON.stringify(step)}]`).reverse();
  return steps.length > 8 ? `${steps.slice(0, 8).join("")}...` : steps.join("");
}

const hasToJson = (value: object): value is { toJSON(): unknown } =>
  typeof (value as { toJSON?: unknown }).toJSON === "function";

/** Of an ordinary class. A promise, an error, a stream and the like keep their data where fields don't show it. */
const isInstance = (value: object): boolean => Object.prototype.toString.call(value) === "[object Object]";

const fieldsOf = (instance: object): [string, unknown][] =>
  Object.entries(instance).filter(([, field]) => typeof field !== "function");

/** A value that another engine has already put in wire format. */
export class Encoded {
  readonly bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }
}

class Encoder {
  readonly #out: ByteWriter;
  readonly #maxDepth: number;
  readonly #open: object[] = [];
  readonly #keys: string[] = [];

  constructor(out: ByteWriter, maxDepth: number) {
    this.#out = out;
    this.#maxDepth = maxDepth;
  }

  value(value: unknown, mayConvert = true): void {
    const out = this.#out;
    if (typeof value === "number") {
      out.u8(Tag.number);
      out.f64(value);
    } else if (typeof value === "string") {
      out.u8(Tag.string);
      out.text(value);
    } else if (typeof value === "boolean") {
      out.u8(value ? Tag.live : Tag.dead);
    } else if (value === null || value === undefined) {
      out.u8(Tag.void);
    } else if (typeof value !== "object") {
      throw new NotData(`is a ${typeof value === "bigint" ? "BigInt" : typeof value}`);
    } else if (mayConvert && hasToJson(value)) {
      this.value(value.toJSON(), false);
    } else {
      this.#container(value);
    }
  }

  #container(container: object): void {
    if (this.#open.includes(container)) throw new NotData("is a cycle");
    if (this.#open.push(container) > this.#maxDepth) throw new NotData(`is nested more than ${String(MAX_DEPTH)} deep`);
    let step: string | number | undefined;
    try {
      if (Array.isArray(container)) {
        const size = this.#header(Tag.list, container.length);
        for (step = 0; step < size; step++) this.value(container[step]);
      } else if (isPlain(container)) {
        this.#header(Tag.mesh, 0);
        const start = this.#out.size;
        let count = 0;
        // V8 reads the fields of a `for in` by position, and drops this very form of the check.
        for (const key in container) {
          if (!Object.prototype.hasOwnProperty.call(container, key)) continue;
          this.#entry((step = key), container[key]);
          count++;
        }
        this.#out.setU32Before(start, count);
      } else if (container instanceof Set) {
        const items = [...(container as Set<unknown>)];
        this.#header(Tag.list, items.length);
        for (step = 0; step < items.length; step++) this.value(items[step]);
      } else if (container instanceof Map || isInstance(container)) {
        const entries = container instanceof Map ? [...(container as Map<unknown, unknown>)] : fieldsOf(container);
        this.#header(Tag.mesh, entries.length);
        for (const [key, item] of entries) {
          step = undefined;
          if (typeof key !== "string" && typeof key !== "number") throw new NotData(`has a ${typeof key} as a key`);
          this.#entry((step = String(key)), item);
        }
      } else {
        throw new NotData(
          `is a ${(container as { constructor?: { name: string } }).constructor?.name ?? "class"} object`,
        );
      }
    } catch (thrown) {
      if (thrown instanceof NotData && step !== undefined) thrown.path.push(step);
      throw thrown;
    }
    this.#open.pop();
  }

  #header(tag: number, size: number): number {
    this.#out.u8(tag);
    this.#out.u32(size);
    return size;
  }

  #entry(key: string, item: unknown): void {
    const known = this.#keys.indexOf(key);
    this.#out.u8(known < 0 ? NEW_KEY : known);
    if (known < 0) {
      if (this.#keys.length < NEW_KEY) this.#keys.push(key);
      this.#out.text(key);
    }
    this.value(item);
  }
}

/**
 * Throws a `TypeError` that names the path, from `name`, to anything that is not data.
 * If `isWrapper`, the outermost container is ours, and doesn't count toward the depth.
 */
export function writeValue(out: ByteWriter, value: HostValue, name: string, isWrapper: boolean): void {
  try {
    if (value instanceof Encoded) out.raw(value.bytes);
    else new Encoder(out, MAX_DEPTH + Number(isWrapper)).value(value);
  } catch (thrown) {
    if (!(thrown instanceof NotData)) throw thrown;
    throw new TypeError(
      `${name}${formatPath(thrown.path)} ${thrown.message}, which can't cross into a script. ` +
        "Use numbers, strings, booleans, null, arrays, objects, Maps or Sets",
      { cause: thrown },
    );
  }
}

interface Key {
  text: string;
  /** Assigning it would run `__proto__`'s setter, or throw if the host froze the prototype. */
  isInherited: boolean;
  mayBeIndex: boolean;
}

function readKey(from: ByteReader, keys: Key[]): Key {
  const index = from.u8();
  if (index !== NEW_KEY) return keys[index];
  const text = from.text();
  const key = { text, isInherited: text in Object.prototype, mayBeIndex: text.charCodeAt(0) <= 0x39 };
  if (keys.length < NEW_KEY) keys.push(key);
  return key;
}

/** With meshes as Maps, which keep the order of keys such as "2" and "1". */
export function readOrdered(from: ByteReader, keys: Key[] = []): unknown {
  const tag = from.u8();
  if (tag === Tag.list) return Array.from({ length: from.u32() }, () => readOrdered(from, keys));
  if (tag === Tag.mesh) {
    return new Map(Array.from({ length: from.u32() }, () => [readKey(from, keys).text, readOrdered(from, keys)]));
  }
  from.offset--;
  return readValue(from);
}

/** V8 gives `{ "1000": x }` a thousand slots. Once an object has had a huge index, it keeps only those that it uses. */
function makeSparse(mesh: object): void {
  Reflect.set(mesh, 2 ** 31, null);
  Reflect.deleteProperty(mesh, 2 ** 31);
}

export function readValue(from: ByteReader, keys: Key[] = []): Value {
  switch (from.u8()) {
    case Tag.dead:
      return false;
    case Tag.live:
      return true;
    case Tag.number:
      return from.f64();
    case Tag.string:
      return from.text();
    case Tag.list: {
      const list = new Array<Value>(from.u32()); // One that grows keeps spare room, which the run was not charged for.
      for (let i = 0; i < list.length; i++) list[i] = readValue(from, keys);
      return list;
    }
    case Tag.mesh: {
      const mesh: Record<string, Value> = {};
      let isSparse = false;
      for (let count = from.u32(); count > 0; count--) {
        const { text: key, isInherited, mayBeIndex } = readKey(from, keys);
        if (!isSparse && (isSparse = mayBeIndex)) makeSparse(mesh);
        const value = readValue(from, keys);
        if (isInherited) {
          Object.defineProperty(mesh, key, { value, enumerable: true, writable: true, configurable: true });
        } else {
          mesh[key] = value;
        }
      }
      return mesh;
    }
    default:
      return null;
  }
}
