// Finds a syntax error in a module's test file, without running it.
import { init } from "../../engine/load.js";
import { MyxoError } from "../../base/errors.js";
import { compile } from "../../run/script.js";
import type { SyntaxFault } from "../language/types.js";

export async function javaScriptFault(tests: string): Promise<SyntaxFault | undefined> {
  const { parse } = await import("acorn");
  try {
    parse(tests, { ecmaVersion: "latest", sourceType: "module" });
    return undefined;
  } catch (thrown) {
    const { message, loc = { line: 1, column: 0 } } = thrown as Error & { loc?: { line: number; column: number } };
    return { message: message.replace(/ \(\d+:\d+\)$/, ""), line: loc.line, column: loc.column + 1 };
  }
}

export async function myxoFault(tests: string): Promise<SyntaxFault | undefined> {
  await init();
  try {
    compile(tests);
    return undefined;
  } catch (thrown) {
    if (!(thrown instanceof MyxoError)) throw thrown;
    return { message: thrown.message, line: thrown.line, column: thrown.column };
  }
}
