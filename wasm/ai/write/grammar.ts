// The decoding grammar for a run's options. core/myxo/analysis/grammar.cpp makes it.
import { type GrammarCapability, writeGrammarOptions } from "../../engine/tools-messages.generated.js";
import { encode } from "../../engine/bytes.js";
import { loadTools } from "../../engine/tools-binary.js";
import type { JsonSchema, Options } from "../../types.js";
import { aBoolean, validate } from "../../base/validate.js";
import { type Grant, type Host, hostOf } from "./host.js";

export interface GrammarFormat {
  /** The reply is one Markdown code block, marked `myxo`, and not the bare script. */
  codeBlock?: boolean;
}

const isOptional = (schema: JsonSchema): boolean =>
  "default" in schema || schema.type === undefined || [schema.type].flat().includes("null");

/** With the fewest and the most arguments that its schemas allow. */
function capabilityOf({ name, about: { parameters } }: Grant): GrammarCapability {
  if (!Array.isArray(parameters)) return { name, fewest: 0, most: parameters ? 1 : Infinity };
  return { name, fewest: parameters.findLastIndex((schema) => !isOptional(schema)) + 1, most: parameters.length };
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
  validate(format, { codeBlock: aBoolean }, "format");
  return grammarOf(await hostOf(options), format);
}
