// Puts the functions of a WebAssembly object file in place of those with the same names in a binary.
// The format is in the WebAssembly specification's chapter "Binary Format".
import { BuildError } from "../build/commands.mjs";

const SECTIONS = { custom: 0, type: 1, import: 2, function: 3, export: 7, code: 10 };
const HEADER_BYTES = 8;
const FUNCTION_NAMES = 1;

class Reader {
  offset = 0;

  constructor(bytes) {
    this.bytes = bytes;
  }

  get isAtEnd() {
    return this.offset >= this.bytes.length;
  }

  /** Unsigned LEB128. */
  number() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.offset++];
      value += (byte & 127) * scale;
      if (!(byte & 128)) return value;
    }
  }

  sized() {
    const size = this.number();
    return this.bytes.subarray(this.offset, (this.offset += size));
  }

  list(item) {
    return Array.from({ length: this.number() }, () => item(this));
  }

  /** The rest, as `[id, contents]`. */
  sections() {
    const found = [];
    while (!this.isAtEnd) found.push([this.number(), this.sized()]);
    return found;
  }
}

const encode = (number) => (number < 128 ? [number] : [(number & 127) | 128, ...encode(number >>> 7)]);
const sized = (bytes) => [Buffer.from(encode(bytes.length)), bytes];

function skipLimits(from) {
  const [flags] = [from.number(), from.number()];
  if (flags & 1) from.number();
}

/** By kind: a function, a table, a memory, a global and a tag. */
const SKIP_IMPORT = [
  (from) => from.number(),
  (from) => (from.number(), skipLimits(from)),
  skipLimits,
  (from) => (from.number(), from.number()),
  (from) => (from.number(), from.number()),
];

class Module {
  constructor(bytes) {
    this.header = bytes.subarray(0, HEADER_BYTES);
    this.sections = new Reader(bytes.subarray(HEADER_BYTES)).sections();
    // Every type is a function's, and every value type takes one byte.
    const types = this.section("type").list((from) =>
      [from.number(), from.sized().join(), from.sized().join()].join(" "),
    );
    this.signatures = this.section("function").list((from) => types[from.number()]);
    this.bodies = this.section("code").list((from) => from.sized());
  }

  section(kind) {
    return new Reader(this.sections.find(([id]) => id === SECTIONS[kind])[1]);
  }

  custom(name) {
    const readers = this.sections.filter(([id]) => id === SECTIONS.custom).map(([, bytes]) => new Reader(bytes));
    return readers.find((reader) => String(reader.sized()) === name);
  }

  /** Imported functions are numbered before the module's own. */
  get importCount() {
    const kinds = this.section("import").list((from) => {
      const [, , kind] = [from.sized(), from.sized(), from.number()];
      SKIP_IMPORT[kind](from);
      return kind;
    });
    return kinds.filter((kind) => kind === 0).length;
  }

  /** By name, each function's place among `bodies`. */
  placesByName() {
    const [, bytes] = this.custom("name")
      .sections()
      .find(([id]) => id === FUNCTION_NAMES);
    const names = new Reader(bytes).list((from) => [from.number(), String(from.sized())]);
    const { importCount } = this;
    return new Map(names.map(([index, name]) => [name, index - importCount]));
  }

  toBytes() {
    const code = Buffer.concat([Buffer.from(encode(this.bodies.length)), ...this.bodies.flatMap(sized)]);
    const parts = this.sections.flatMap(([id, bytes]) => [
      Buffer.of(id),
      ...sized(id === SECTIONS.code ? code : bytes),
    ]);
    return Buffer.concat([this.header, ...parts]);
  }
}

/** Throws unless each function stands alone, and has a namesake with its signature. */
export function splice(binary, objectFile) {
  const [target, donor] = [new Module(binary), new Module(objectFile)];
  if (donor.custom("reloc.CODE")) throw new BuildError("A kernel uses a call, static data or the stack.");
  const places = target.placesByName();
  for (const [name, , index] of donor
    .section("export")
    .list((from) => [String(from.sized()), from.number(), from.number()])) {
    const place = places.get(name);
    if (target.signatures[place] !== donor.signatures[index]) {
      throw new BuildError(`This wllama has no \`${name}\` with the signature that tools/wllama/kernels.cpp gives it.`);
    }
    target.bodies[place] = donor.bodies[index];
  }
  return target.toBytes();
}
