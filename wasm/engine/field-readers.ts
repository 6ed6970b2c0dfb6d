// Reads the fields that tools/messages/table.mjs leaves to hand-written code.
import type { Bound, Value } from "../types.js";
import type { ByteReader } from "./bytes.js";
import { readValue } from "./wire.js";

/** Two copies, so that nothing a native does to its arguments can change the ledger. */
export interface Arguments {
  forNative: Value[];
  forLedger: Value[];
}

export const readSizedValue = (input: ByteReader): Value | undefined =>
  input.u32() > 0 ? readValue(input) : undefined;

export function readArguments(input: ByteReader): Arguments {
  const start = input.offset;
  const forNative = (readSizedValue(input) ?? []) as Value[];
  if (forNative.every((arg) => typeof arg !== "object")) return { forNative, forLedger: forNative.slice() };
  input.offset = start;
  return { forNative, forLedger: readSizedValue(input) as Value[] };
}

export function readBound(input: ByteReader): Bound {
  const bound = input.f64();
  return bound === Infinity ? "unbounded" : bound;
}

export function readList<Item>(input: ByteReader, readItem: () => Item): Item[] {
  const items = [];
  for (let left = input.u32(); left > 0; left--) items.push(readItem());
  return items;
}
