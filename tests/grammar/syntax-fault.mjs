// The parser's verdict on a text that a grammar admitted.
import { compile, MyxoError } from "myxo-wasm";

/** The two errors that no context-free grammar can rule out. */
export const UNSAYABLE = ["duplicate-name", "too-deep"];

export function syntaxFaultOf(source) {
  try {
    compile(source);
    return undefined;
  } catch (thrown) {
    if (!(thrown instanceof MyxoError)) throw thrown;
    return { code: thrown.code, message: thrown.message, line: thrown.line, column: thrown.column, source };
  }
}
