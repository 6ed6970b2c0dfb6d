// The memory that the pool shares with its workers. A blocked thread gets no messages, so replies come this way.
import type { Reply } from "../platform/task-thread.js";

/** A longer reply comes in parts. */
const CAPACITY = 256 << 10;

const Slot = { contents: 0, size: 1, cancelled: 2, beat: 3, rung: 4 };
const HEADER_BYTES = Object.keys(Slot).length * Int32Array.BYTES_PER_ELEMENT;

const Contents = { nothing: 0, part: 1, endOfBytes: 2, endOfText: 3 };

/** One for the whole pool, since a thread can wait on only one address. */
export class Bell {
  readonly buffer: SharedArrayBuffer;
  readonly #rung: Int32Array;

  constructor(buffer = new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)) {
    this.buffer = buffer;
    this.#rung = new Int32Array(buffer);
  }

  ring(): void {
    Atomics.store(this.#rung, 0, 1);
    Atomics.notify(this.#rung, 0);
  }

  /** Returns at once if it has rung since the last wait. Look in the mailboxes afterwards. */
  wait(ms: number): void {
    Atomics.wait(this.#rung, 0, 0, ms);
    Atomics.store(this.#rung, 0, 0);
  }
}

/** One bit that either thread may set or clear. */
class Flag {
  readonly #header: Int32Array;
  readonly #slot: number;

  constructor(header: Int32Array, slot: number) {
    this.#header = header;
    this.#slot = slot;
  }

  /** Returns what it was. */
  swap(isSet: boolean): boolean {
    return Atomics.exchange(this.#header, this.#slot, Number(isSet)) === 1;
  }
}

function join(parts: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** One for each worker. The worker writes the body only while it holds nothing, and the pool reads it only otherwise. */
export class Mailbox {
  readonly buffer: SharedArrayBuffer;
  /** The pool sets it, and the worker looks between slices. */
  readonly cancelled: Flag;
  /** The worker sets it between slices, and the pool clears it. */
  readonly beat: Flag;
  /** Set while a `ring` message is on its way, so that they don't pile up behind a blocked thread. */
  readonly rung: Flag;
  readonly #header: Int32Array;
  readonly #body: Uint8Array;
  readonly #parts: Uint8Array[] = [];

  constructor(buffer = new SharedArrayBuffer(HEADER_BYTES + CAPACITY)) {
    this.buffer = buffer;
    this.#header = new Int32Array(buffer, 0, HEADER_BYTES / Int32Array.BYTES_PER_ELEMENT);
    this.#body = new Uint8Array(buffer, HEADER_BYTES);
    this.cancelled = new Flag(this.#header, Slot.cancelled);
    this.beat = new Flag(this.#header, Slot.beat);
    this.rung = new Flag(this.#header, Slot.rung);
  }

  /** For the worker. Calls `announce` for each part, and blocks until all but the last have been taken. */
  send(reply: Reply, announce: () => void): void {
    const isText = typeof reply === "string";
    let rest = isText ? new TextEncoder().encode(reply) : reply;
    for (; rest.length > CAPACITY; rest = rest.subarray(CAPACITY)) {
      this.#put(rest.subarray(0, CAPACITY), Contents.part);
      announce();
      while (Atomics.wait(this.#header, Slot.contents, Contents.part) !== "not-equal");
    }
    this.#put(rest, isText ? Contents.endOfText : Contents.endOfBytes);
    announce();
  }

  /** For the pool. Takes what is there, and returns the reply once it is whole. */
  receive(): Reply | undefined {
    const contents = Atomics.load(this.#header, Slot.contents);
    if (contents === Contents.nothing) return undefined;
    this.#parts.push(this.#body.slice(0, Atomics.load(this.#header, Slot.size)));
    Atomics.store(this.#header, Slot.contents, Contents.nothing);
    if (contents === Contents.part) {
      Atomics.notify(this.#header, Slot.contents);
      return undefined;
    }
    const bytes = join(this.#parts.splice(0));
    return contents === Contents.endOfText ? new TextDecoder().decode(bytes) : bytes;
  }

  #put(bytes: Uint8Array, contents: number): void {
    this.#body.set(bytes);
    this.beat.swap(true);
    Atomics.store(this.#header, Slot.size, bytes.length);
    Atomics.store(this.#header, Slot.contents, contents);
  }
}
