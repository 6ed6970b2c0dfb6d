// What a native is given besides its arguments.
import type { CallContext } from "../types.js";

/** Most natives use neither member, and each costs more than the whole call, so they are made on demand. */
export class Context implements CallContext {
  readonly #ids: { idOf(seq: number): string };
  readonly #seq: number;
  #controller: AbortController | undefined;

  constructor(ids: { idOf(seq: number): string }, seq: number) {
    this.#ids = ids;
    this.#seq = seq;
  }

  get callId(): string {
    return this.#ids.idOf(this.#seq);
  }

  get signal(): AbortSignal {
    return (this.#controller ??= new AbortController()).signal;
  }

  /** Static, so that a native doesn't find it on its context. */
  static abort(context: Context, reason: string): void {
    (context.#controller ??= new AbortController()).abort(new DOMException(reason, "AbortError"));
  }
}
