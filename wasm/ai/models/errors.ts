// What a model runtime rejects with when the caller made no mistake. A cancelled call rejects with its signal's reason.
import { excerpt } from "../../base/excerpt.js";

export type ModelErrorCode =
  | "unknown-model"
  | "network"
  | "refused"
  | "bad-reply"
  | "already-installed"
  | "bad-file"
  | "storage-full"
  | "too-big"
  | "unsupported"
  | "runtime";

/** The message is written for the person at the keyboard: what went wrong, and what they can do. */
export class ModelError extends Error {
  override readonly name = "ModelError";
  readonly code: ModelErrorCode;

  constructor(code: ModelErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** The innermost message, since Node's `fetch` says only "fetch failed" on the outside. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return excerpt(String(error));
  const inner: unknown = error instanceof AggregateError ? error.errors[0] : error.cause;
  return inner instanceof Error ? reasonOf(inner) : excerpt(error.message);
}
