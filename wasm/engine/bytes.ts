// Little-endian fields in a byte buffer: the counterpart of core/base/bytes.h.

const encoder = new TextEncoder();
// A byte-order mark inside a value is data.
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Up to here, a loop over ASCII is several times as fast as a call into the platform's codec. */
const SHORT_TEXT = 32;
const unitsByLength = Array.from({ length: SHORT_TEXT + 1 }, (_, length) => Array.from({ length }, () => 0));
export const LARGEST_MESSAGE = 2 ** 30;
const LARGEST_KEPT_BUFFER = 1 << 20;

export class TooMuchData extends RangeError {}

export class ByteWriter {
  size = 0;
  /** Growing past this throws `TooMuchData`. */
  limit = LARGEST_MESSAGE;
  #bytes = new Uint8Array(1024);
  #view = new DataView(this.#bytes.buffer);

  get bytes(): Uint8Array {
    return this.#bytes.subarray(0, this.size);
  }

  /** Whether it is small enough to be worth keeping for another message. */
  get isReusable(): boolean {
    return this.#bytes.length <= LARGEST_KEPT_BUFFER;
  }

  reset(): void {
    this.size = 0;
    this.limit = LARGEST_MESSAGE;
  }

  u8(value: number): void {
    this.#reserve(1);
    this.#bytes[this.size++] = value;
  }

  flag(value: boolean): void {
    this.u8(value ? 1 : 0);
  }

  u32(value: number): void {
    this.#reserve(4);
    this.#view.setUint32(this.size, value, true);
    this.size += 4;
  }

  f64(value: number): void {
    this.#reserve(8);
    this.#view.setFloat64(this.size, value, true);
    this.size += 8;
  }

  /** A lone surrogate becomes U+FFFD. */
  text(value: string): void {
    const start = this.beginSized();
    this.#reserve(value.length);
    if (value.length > SHORT_TEXT || !this.#tryAscii(value)) {
      for (let rest = value; rest !== "";) {
        const { read, written } = encoder.encodeInto(rest, this.#bytes.subarray(this.size));
        this.size += written;
        rest = rest.slice(read);
        if (rest !== "") this.#reserve(rest.length + 4);
      }
    }
    this.endSized(start);
  }

  sized(bytes: Uint8Array): void {
    this.u32(bytes.length);
    this.raw(bytes);
  }

  raw(bytes: Uint8Array): void {
    this.#reserve(bytes.length);
    this.#bytes.set(bytes, this.size);
    this.size += bytes.length;
  }

  /** What is written between these two is preceded by its size. */
  beginSized(): number {
    this.u32(0);
    return this.size;
  }

  endSized(start: number): void {
    this.setU32Before(start, this.size - start);
  }

  setU32Before(offset: number, value: number): void {
    this.#view.setUint32(offset - 4, value, true);
  }

  #tryAscii(value: string): boolean {
    const bytes = this.#bytes;
    for (let i = 0; i < value.length; i++) {
      const unit = value.charCodeAt(i);
      if (unit >= 0x80) return false;
      bytes[this.size + i] = unit;
    }
    this.size += value.length;
    return true;
  }

  #reserve(extra: number): void {
    if (this.size + extra > this.#bytes.length) this.#grow(extra);
  }

  #grow(extra: number): void {
    if (this.size + extra > this.limit) throw new TooMuchData(`more than ${String(this.limit)} bytes`);
    const larger = new Uint8Array(Math.max(this.size + extra, this.#bytes.length * 2));
    larger.set(this.bytes);
    this.#bytes = larger;
    this.#view = new DataView(larger.buffer);
  }
}

export class ByteReader {
  offset: number;
  readonly #bytes: Uint8Array;
  readonly #view: DataView;

  /** `view` must cover the same bytes. A caller that reads one buffer again and again saves making it. */
  constructor(bytes: Uint8Array, offset = 0, view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)) {
    this.#bytes = bytes;
    this.#view = view;
    this.offset = offset;
  }

  u8(): number {
    return this.#view.getUint8(this.offset++);
  }

  flag(): boolean {
    return this.u8() !== 0;
  }

  u32(): number {
    this.offset += 4;
    return this.#view.getUint32(this.offset - 4, true);
  }

  f64(): number {
    this.offset += 8;
    return this.#view.getFloat64(this.offset - 8, true);
  }

  text(): string {
    const size = this.u32();
    const start = this.offset;
    this.offset += size;
    if (size <= SHORT_TEXT) {
      const units = unitsByLength[size];
      let bits = 0;
      for (let i = 0; i < size; i++) bits |= units[i] = this.#bytes[start + i];
      if (bits < 0x80) return String.fromCharCode.apply(null, units);
    }
    return decoder.decode(this.#bytes.subarray(start, this.offset));
  }

  /** A copy, which outlasts the buffer. */
  sized(): Uint8Array {
    const size = this.u32();
    return this.#bytes.slice(this.offset, (this.offset += size));
  }
}

/** A message of its own, for a call that takes bytes. */
export function encode<Message>(write: (out: ByteWriter, message: Message) => void, message: Message): Uint8Array {
  const out = new ByteWriter();
  write(out, message);
  return out.bytes;
}
