// The parser's verdict on a text that a grammar admitted.
import { compile, MyxoError } from "myxo-wasm";

/** The errors that the grammar can't rule out: those that are not context-free, and those that go by precedence. */
export const UNSAYABLE = [
  "duplicate-name",
  "too-deep",
  "interpolated-count",
  "never-equal",
  "chained-comparison",
  "missing-comparison",
  "missing-report",
];

export function syntaxFaultOf(source) {
  try {
    compile(source);
    return undefined;
  } catch (thrown) {
    if (!(thrown instanceof MyxoError)) throw thrown;
    return { code: thrown.code, message: thrown.message, line: thrown.line, column: thrown.column, source };
  }
}
