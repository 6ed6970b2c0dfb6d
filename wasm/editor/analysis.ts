// What an editor asks about Myxo. Any text will do, however broken. The options are those that `execute` would be
// given, and no native is ever called.
import { validateOptions } from "../run/settings.js";
import type { Options, Position } from "../types.js";
import { aString, isRecord, requireThat, rule } from "../base/validate.js";
import { ask, markLength, type Question } from "./question.js";
import { surroundingsOf } from "./surroundings.js";
import type { Completions, Heading, Hover, Range, Token, TokenKind } from "./types.js";

const countsFromOne = (count: unknown): boolean => Number.isInteger(count) && Number(count) >= 1;

const aPosition = rule(
  "{ line, column }, each a whole number from 1",
  (position) => isRecord(position) && countsFromOne(position.line) && countsFromOne(position.column),
);

function aboutFile(source: string, options: Options): Question {
  requireThat(source, aString, "source");
  validateOptions(options);
  return { source };
}

async function aboutPlace(source: string, position: Position, options: Options): Promise<Question> {
  requireThat(position, aPosition, "position");
  return { ...aboutFile(source, options), position, ...(await surroundingsOf(source, options)) };
}

/** Every token and comment but brackets, commas and colons, in order. */
export async function classify(source: string, options: Options = {}): Promise<Token[]> {
  const rows = await ask<[TokenKind, number, number, number, number][]>("classify", aboutFile(source, options));
  const start = markLength(source);
  return rows.map(([kind, offset, length, line, column]) => ({ kind, offset: start + offset, length, line, column }));
}

/** The file's needs, globals and tests, and its agents at any depth. */
export async function outline(source: string, options: Options = {}): Promise<Heading[]> {
  return ask("outline", aboutFile(source, options));
}

/** Describes the name or keyword at a position, or the name that ends there. */
export async function hover(source: string, position: Position, options: Options = {}): Promise<Hover | undefined> {
  return (await ask<{ hover?: Hover }>("meaning", await aboutPlace(source, position, options))).hover;
}

/** Where the name at a position is declared. `file` is there only for a woven module, and is its key. */
export async function definition(
  source: string,
  position: Position,
  options: Options = {},
): Promise<Range | undefined> {
  return (await ask<{ definition?: Range }>("meaning", await aboutPlace(source, position, options))).definition;
}

/** The names in scope at a position, and the keywords that the grammar allows there. */
export async function complete(source: string, position: Position, options: Options = {}): Promise<Completions> {
  return ask("complete", await aboutPlace(source, position, options));
}
