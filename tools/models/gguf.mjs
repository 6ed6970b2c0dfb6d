// Writes GGUF version 3, the file format of llama.cpp. What goes into a file is the caller's business.

const ALIGNMENT = 32;
const ARRAY_CODE = 9;

const number = (Type) => (value) => Buffer.from(Type.of(value).buffer);
const u32 = number(Uint32Array);
const u64 = (value) => number(BigUint64Array)(BigInt(value));
const string = (text) => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);
const aligned = (size) => Math.ceil(size / ALIGNMENT) * ALIGNMENT;
const padded = (bytes) => Buffer.concat([bytes], aligned(bytes.length));

/** The types of a metadata value, or of each item of an array. */
export const U32 = { code: 4, encode: u32 };
export const I32 = { code: 5, encode: number(Int32Array) };
export const F32 = { code: 6, encode: number(Float32Array) };
export const BOOL = { code: 7, encode: number(Uint8Array) };
export const STRING = { code: 8, encode: string };

export const TOKEN_KIND = { normal: 1, unknown: 2, control: 3, added: 4, byte: 6 };

/** The bits of the IEEE half-precision number nearest to `value`, which is from 0 to 65,504. */
function halfBits(value) {
  // Below the smallest exponent the leading 1 is gone, and the same sum gives a subnormal's bits.
  const exponent = Math.max(Math.floor(Math.log2(value)), -14);
  return (exponent + 14) * 1024 + Math.round(value * 2 ** (10 - exponent));
}

const BLOCK_LENGTH = 32;
const BLOCK_BYTES = 2 + BLOCK_LENGTH;

/** Each block of weights becomes one half-precision scale and a signed byte for each weight. */
function quantize(values) {
  const bytes = new Int8Array((values.length / BLOCK_LENGTH) * BLOCK_BYTES);
  const view = new DataView(bytes.buffer);
  for (let from = 0, to = 0; from < values.length; from += BLOCK_LENGTH, to += BLOCK_BYTES) {
    let largest = 0;
    for (let i = 0; i < BLOCK_LENGTH; i++) largest = Math.max(largest, Math.abs(values[from + i]));
    view.setUint16(to, halfBits(largest / 127), true);
    const factor = largest && 127 / largest;
    for (let i = 0; i < BLOCK_LENGTH; i++) bytes[to + 2 + i] = Math.floor(values[from + i] * factor + 0.5);
  }
  return bytes;
}

/** How a tensor's weights are stored. */
export const FLOATS = { code: 0, bytesPerWeight: 4, encode: (values) => values };
export const Q8_0 = { code: 8, bytesPerWeight: BLOCK_BYTES / BLOCK_LENGTH, encode: quantize };

export const lengthOf = (shape) => shape.reduce((product, size) => product * size);

function encodeEntry([key, { code, encode }, value]) {
  if (!Array.isArray(value)) return [string(key), u32(code), encode(value)];
  return [string(key), u32(ARRAY_CODE), u32(code), u64(value.length), ...value.map(encode)];
}

/**
 * Yields the file in pieces, so only one tensor is in memory at a time.
 * A metadata entry is `[key, type, value]`. A tensor is `{ name, shape, storage, read }`, where `shape` has the length
 * of a row first and `read()` gives a Float32Array.
 */
export function* ggufPieces(metadata, tensors) {
  const start = [Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(metadata.length)];
  const directory = [];
  let offset = 0;
  for (const { name, shape, storage } of tensors) {
    directory.push(string(name), u32(shape.length), ...shape.map(u64), u32(storage.code), u64(offset));
    offset += aligned(lengthOf(shape) * storage.bytesPerWeight);
  }
  yield padded(Buffer.concat([...start, ...metadata.flatMap(encodeEntry), ...directory]));
  for (const { storage, read } of tensors) yield padded(new Uint8Array(storage.encode(read()).buffer));
}
