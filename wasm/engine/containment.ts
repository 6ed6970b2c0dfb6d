// Keeps a failure inside a binary from spreading. A trap, a stack overflow or a stray C++ exception skips the binary's
// own clean-up and leaves its memory in any state, so after one nothing calls into that instance again.
import { messageOf, MyxoError } from "../base/errors.js";
import type { ScriptError } from "../types.js";

type Binding = (this: unknown, ...args: unknown[]) => unknown;

export class EngineFailure extends MyxoError {
  readonly asScriptError: ScriptError;

  constructor(cause: unknown) {
    const error: ScriptError = {
      kind: "runtime",
      code: "engine-failed",
      message: `the engine failed: ${messageOf(cause)}`,
      hint: "the host ran out of stack or memory, or the engine has a bug; the next run gets a new engine",
      ...{ line: 1, column: 1, endLine: 1, endColumn: 1, excerpt: "", stack: [], omittedFrames: 0 },
    };
    super(error);
    this.cause = cause;
    this.asScriptError = error;
  }
}

/**
 * Wraps each function, class and method of `bindings`. From the first call that throws, all throw an `EngineFailure`,
 * except `delete` and `end`, which clean-up code must be able to count on. Each of them calls `onFailure` again, since the first
 * may have had no stack left to do it with.
 */
export function contain(bindings: object, onFailure: () => void): void {
  let hasFailed = false;
  let cause: unknown;

  function guard(owner: Record<string, unknown>, name: string): void {
    const binding = owner[name] as Binding;
    function guarded(this: unknown, ...args: unknown[]): unknown {
      try {
        if (!hasFailed) return binding.apply(this, args);
      } catch (thrown) {
        hasFailed = true;
        cause = thrown;
      }
      onFailure();
      if (name !== "delete" && name !== "end") throw new EngineFailure(cause);
      return undefined;
    }
    owner[name] = Object.assign(guarded, binding, { prototype: binding.prototype as unknown });
  }

  for (const [name, binding] of Object.entries(bindings)) {
    if (typeof binding !== "function") continue;
    const methods = (binding as Binding).prototype as Record<string, unknown> | undefined;
    if (methods?.delete) for (const method of [...Object.keys(methods), "delete"]) guard(methods, method);
    guard(bindings as Record<string, unknown>, name);
  }
}
