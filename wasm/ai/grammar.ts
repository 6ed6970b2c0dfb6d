// The decoding grammar for a run's options. core/myxo/analysis/grammar.cpp makes it.
import { ByteWriter } from "../bytes.js";
import { loadTools } from "../tools-binary.js";
import type { JsonSchema, Options } from "../types.js";
import { aBoolean, validate } from "../validate.js";
import { type Grant, type Host, hostOf } from "./host.js";

export interface GrammarFormat {
  /** The reply is one Markdown code block, marked `myxo`, and not the bare script. */
  codeBlock?: boolean;
}

const ANY_COUNT = 2 ** 32 - 1;

const isOptional = (schema: JsonSchema): boolean =>
  "default" in schema || schema.type === undefined || [schema.type].flat().includes("null");

/** The fewest and the most arguments that its schemas allow. */
function argumentCountsOf({ about: { parameters } }: Grant): [number, number] {
  if (!Array.isArray(parameters)) return [0, parameters ? 1 : ANY_COUNT];
  return [parameters.findLastIndex((schema) => !isOptional(schema)) + 1, parameters.length];
}

/** If it `isReply`, it also admits what reply.ts turns into Myxo. */
export async function grammarOf(
  { grants, allowsModules }: Host,
  { codeBlock = false }: GrammarFormat,
  isReply = false,
): Promise<string> {
  const out = new ByteWriter();
  for (const flag of [allowsModules, codeBlock, isReply]) out.flag(flag);
  out.u32(grants.length);
  for (const grant of grants) {
    out.text(grant.name);
    for (const count of argumentCountsOf(grant)) out.u32(count);
  }
  return (await loadTools()).grammar(out.bytes);
}

/** GBNF under which a finished reply parses, and `needs` can name only what these options grant. */
export async function grammarFor(options: Options = {}, format: GrammarFormat = {}): Promise<string> {
  validate(format, { codeBlock: aBoolean }, "format");
  return grammarOf(await hostOf(options), format);
}
