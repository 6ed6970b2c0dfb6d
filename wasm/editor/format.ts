// The formatter.
import { MyxoError } from "../base/errors.js";
import { BEYOND_ANY_SOURCE, loadTools } from "../engine/tools-binary.js";
import type { CompileOptions, Diagnostic } from "../types.js";
import { aBoolean, aCount, aString, requireThat, rule, type Rules, validate } from "../base/validate.js";

export interface FormatOptions extends Pick<CompileOptions, "file"> {
  /** Where lines are broken if they can be, in code points. The default is 100. */
  width?: number;
  dropComments?: boolean;
}

const DEFAULT_WIDTH = 100;

export const formatRules: Rules<FormatOptions> = {
  file: aString,
  width: rule("a whole number of 1 or more, or Infinity", (width) => aCount.accepts(width) && width !== 0),
  dropComments: aBoolean,
};

/** If it `migrates`, the text is 1.5. */
export async function reformat(
  text: string,
  options: FormatOptions,
  migrates: boolean,
): Promise<{ source: string; notes: Diagnostic[] }> {
  requireThat(text, aString, "source");
  const { file, width = DEFAULT_WIDTH, dropComments = false } = options;
  const bytes = new TextEncoder().encode(text.slice(0, BEYOND_ANY_SOURCE));
  const tools = await loadTools();
  const reply = tools.reformat(bytes, migrates, Math.min(width, BEYOND_ANY_SOURCE), dropComments);
  const { source, notes: found } = JSON.parse(reply) as { source?: string; notes: Diagnostic[] };
  const notes = found.map((note) => ({ ...note, ...(file !== undefined && { file }) }));
  if (source !== undefined) return { source, notes };
  const [error] = notes as [Omit<Diagnostic, "severity"> & { severity?: unknown }];
  delete error.severity;
  throw new MyxoError({ kind: "syntax", ...error, stack: [], omittedFrames: 0 });
}

/** The source in Myxo's one style, with LF line ends. Rejects with a `MyxoError` if it doesn't parse. */
export async function format(source: string, options: FormatOptions = {}): Promise<string> {
  validate(options, formatRules);
  return (await reformat(source, options, false)).source;
}
