// The decoding grammar for a run's options. core/myxo/analysis/grammar.cpp makes it.
import { ByteWriter } from "../bytes.js";
import { loadTools } from "../tools-binary.js";
import type { Options } from "../types.js";
import { aBoolean, validate } from "../validate.js";
import { type Host, hostOf } from "./host.js";

export interface GrammarFormat {
  /** The reply is one Markdown code block, marked `myxo`, and not the bare script. */
  codeBlock?: boolean;
}

export async function grammarOf(
  { grants, allowsModules }: Host,
  { codeBlock = false }: GrammarFormat,
): Promise<string> {
  const out = new ByteWriter();
  out.flag(allowsModules);
  out.flag(codeBlock);
  out.u32(grants.length);
  for (const { name } of grants) out.text(name);
  return (await loadTools()).grammar(out.bytes);
}

/** GBNF under which a finished reply parses, and `needs` can name only what these options grant. */
export async function grammarFor(options: Options = {}, format: GrammarFormat = {}): Promise<string> {
  validate(format, { codeBlock: aBoolean }, "format");
  return grammarOf(await hostOf(options), format);
}
