// Puts a question to the editor analysis.
import { type Grant, writeQuestion } from "../engine/tools-messages.generated.js";
import { encode } from "../engine/bytes.js";
import { BEYOND_ANY_SOURCE, loadTools } from "../engine/tools-binary.js";
import type { Module, Position } from "../types.js";

/** What a file's names can mean beyond the file. */
export interface Surroundings {
  grants: Grant[];
  globals: string[];
  modules: (Module & { path: string })[];
}

export interface Question extends Partial<Surroundings> {
  source: string;
  position?: Position;
}

type Topic = "classify" | "outline" | "wovenPaths" | "meaning" | "complete";

/** A byte-order mark has no column, so the core is not shown it. */
export const markLength = (source: string): number => (source.startsWith("\uFEFF") ? 1 : 0);

const readable = (source: string): string => source.slice(markLength(source), BEYOND_ANY_SOURCE);

const clamped = (count = 1): number => Math.min(count, BEYOND_ANY_SOURCE);

const write = ({ source, position, grants = [], globals = [], modules = [] }: Question): Uint8Array =>
  encode(writeQuestion, {
    source: readable(source),
    line: clamped(position?.line),
    column: clamped(position?.column),
    grants,
    globals,
    modules: modules.map(({ path, key, source }) => ({ path, key, source: readable(source) })),
  });

export async function ask<Answer>(topic: Topic, question: Question): Promise<Answer> {
  const tools = await loadTools();
  return JSON.parse(tools[topic](write(question))) as Answer;
}
