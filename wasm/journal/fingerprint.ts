// Ties a journal to the source and the `globals` that it was recorded with.
import { ByteReader, ByteWriter } from "../engine/bytes.js";
import type { Engine } from "../engine/load.js";
import { store } from "./format.js";
import { sortKeys } from "./key-order.js";
import { writeGlobals } from "../engine/protocol.js";
import type { Options } from "../types.js";
import { readOrdered } from "../engine/wire.js";

export interface Inputs {
  source: string;
  /** As the script sees them: see `snapshotOf`. */
  globals: unknown;
}

/** Plain data with Maps for meshes. Throws as `globals` that can't cross do. */
export function snapshotOf(globals: Options["globals"], limit?: number): unknown {
  const out = new ByteWriter();
  out.limit = limit ?? out.limit;
  const start = writeGlobals(out, globals ?? {});
  return readOrdered(new ByteReader(out.bytes, start));
}

// The engine reads a byte-order mark and CRLF as nothing, so saving the file another way keeps its journals.
export const normalized = (source: string): string => source.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");

export const hashOf = (engine: Engine, { source, globals }: Inputs): string =>
  engine.sha256(JSON.stringify([normalized(source), store(sortKeys(globals))]));

/** A journal of version 1 also names the language's version, and depends on the order of keys. */
export const firstHashOf = (engine: Engine, { source, globals }: Inputs, language = "2.0"): string =>
  engine.sha256(JSON.stringify([language, normalized(source), store(globals)]));
