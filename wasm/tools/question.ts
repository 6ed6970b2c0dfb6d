// Puts a question to the editor analysis. bindings/tools/editor.cpp is the other end of these messages.
import { ByteWriter } from "../bytes.js";
import type { Capability } from "../capabilities.js";
import { BEYOND_ANY_SOURCE, loadTools } from "../tools-binary.js";
import type { Module, Position } from "../types.js";

export interface Grant {
  name: string;
  signature: string;
  summary: string;
  terms: Capability;
}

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

function write({ source, position, grants = [], globals = [], modules = [] }: Question): Uint8Array {
  const out = new ByteWriter();
  out.text(readable(source));
  for (const count of [position?.line, position?.column]) out.u32(Math.min(count ?? 1, BEYOND_ANY_SOURCE));
  out.u32(grants.length);
  for (const { name, signature, summary, terms } of grants) {
    for (const text of [name, signature, summary]) out.text(text);
    for (const ceiling of [terms.max, terms.total, terms.perRun]) out.f64(ceiling);
    out.flag(terms.unsafe);
    out.flag(terms.confirm);
  }
  out.u32(globals.length);
  for (const name of globals) out.text(name);
  out.u32(modules.length);
  for (const module of modules) for (const text of [module.path, module.key, readable(module.source)]) out.text(text);
  return out.bytes;
}

export async function ask<Answer>(topic: Topic, question: Question): Promise<Answer> {
  const tools = await loadTools();
  return JSON.parse(tools[topic](write(question))) as Answer;
}
