// The decoding grammar for a run's options. core/myxo/analysis/grammar.cpp makes it.
import { type GrammarCapability, writeGrammarOptions } from "../../engine/tools-messages.generated.js";
import { encode } from "../../engine/bytes.js";
import { loadTools } from "../../engine/tools-binary.js";
import type { Options } from "../../types.js";
import { aBoolean, validate } from "../../base/validate.js";
import { type Grant, type Host, hostOf } from "./host.js";

export interface GrammarFormat {
  /** The reply is one Markdown code block, marked `myxo`, and not the bare script. */
  codeBlock?: boolean;
}

/** A tool may also be given one mesh. */
function capabilityOf({ name, terms: { arity, positions } }: Grant): GrammarCapability {
  return positions ? { name, fewest: Math.min(arity.fewest, 1), most: Math.max(arity.most, 1) } : { name, ...arity };
}

/** If it `isReply`, it also admits what reply.ts turns into Myxo. */
export async function grammarOf(
  { grants, allowsModules }: Host,
  { codeBlock = false }: GrammarFormat,
  isReply = false,
): Promise<string> {
  const options = { allowsModules, inCodeBlock: codeBlock, isReply, capabilities: grants.map(capabilityOf) };
  return (await loadTools()).grammar(encode(writeGrammarOptions, options));
}

/** GBNF under which a finished reply parses, and `needs` can name only what these options grant. */
export async function grammarFor(options: Options = {}, format: GrammarFormat = {}): Promise<string> {
  if (options.language === "python") throw new TypeError("There is a grammar only for Myxo");
  validate(format, { codeBlock: aBoolean }, "format");
  return grammarOf(await hostOf(options), format);
}
