// Reads a .safetensors file: the length of a JSON directory, the directory, and then the tensors' bytes.
import { readSync } from "node:fs";

import { BuildError } from "../build/commands.mjs";

const LENGTH_BYTES = 8;

/** A bfloat16 is the upper half of a float. */
function widen(halves) {
  const words = new Uint32Array(halves.length);
  for (let i = 0; i < halves.length; i++) words[i] = halves[i] << 16;
  return new Float32Array(words.buffer);
}

const DECODERS = {
  F32: (buffer) => new Float32Array(buffer),
  BF16: (buffer) => widen(new Uint16Array(buffer)),
};

function readExactly(descriptor, position, length) {
  const bytes = Buffer.alloc(length);
  if (readSync(descriptor, bytes, 0, length, position) < length) throw new BuildError("The weights are cut short.");
  return bytes;
}

/** The tensors of an open file, as `{ name, shape, read }`. `read()` gives a Float32Array while the file stays open. */
export function tensorsOf(descriptor) {
  const directoryBytes = Number(readExactly(descriptor, 0, LENGTH_BYTES).readBigUInt64LE());
  const directory = JSON.parse(readExactly(descriptor, LENGTH_BYTES, directoryBytes).toString());
  return Object.entries(directory)
    .filter(([name]) => name !== "__metadata__")
    .map(([name, { dtype, shape, data_offsets: offsets }]) => {
      if (!Object.hasOwn(DECODERS, dtype)) throw new BuildError(`${name} is ${dtype}, but only F32 and BF16 are read.`);
      const [start, end] = offsets.map((offset) => LENGTH_BYTES + directoryBytes + offset);
      return { name, shape, read: () => DECODERS[dtype](readExactly(descriptor, start, end - start).buffer) };
    });
}
