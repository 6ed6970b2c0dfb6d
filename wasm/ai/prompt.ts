// The prompt for a run's options. MYXO_PROMPT.md comes first and unchanged, so a model's prefix cache is reused.
import { loadBinary } from "#platform";
import type { Message } from "../lc/types.js";
import type { Options } from "../types.js";
import { isRecord } from "../validate.js";
import { shapeOfData } from "./data-shapes.js";
import { type Grant, type Host, hostOf } from "./host.js";
import { keyOf, listed, noteOn, quoted, shapeOfSchema } from "./shapes.js";

let fixedPart: string | undefined;

async function loadFixedPart(): Promise<string> {
  // The path is from dist/wasm/ai.
  return (fixedPart ??= new TextDecoder().decode(
    await loadBinary(new URL("../../../MYXO_PROMPT.md", import.meta.url)),
  ));
}

function parameterOf(schema: unknown): string {
  const name = isRecord(schema) && typeof schema.title === "string" ? `${keyOf(schema.title)}: ` : "";
  return name + shapeOfSchema(schema) + noteOn(schema);
}

function signatureOf({ name, about: { parameters, returns }, isMcpTool }: Grant): string {
  const unknown = isMcpTool ? "mesh" : "...";
  const taken = Array.isArray(parameters)
    ? listed(parameters, parameterOf)
    : parameters
      ? shapeOfSchema(parameters)
      : unknown;
  return `${name}(${taken})${returns ? ` gives ${shapeOfSchema(returns)}${noteOn(returns)}` : ""}`;
}

function ceilingsOf({ terms: { meter, max, total, perRun } }: Grant): string[] {
  const amount = typeof meter === "object" ? `its ${quoted(meter.field)}` : "its first argument";
  const calls = Math.min(perRun, meter === "count" ? total : Infinity);
  return [
    ...(meter !== "count" && max < Infinity ? [`${amount} is at most ${max} a call`] : []),
    ...(meter !== "count" && total < Infinity ? [`${amount} adds up to at most ${total}`] : []),
    ...(calls < Infinity ? [`at most ${calls} ${calls === 1 ? "call" : "calls"}`] : []),
  ];
}

function describeGrant(grant: Grant): string {
  const { description } = grant.about;
  const ceilings = ceilingsOf(grant);
  return [
    `- ${signatureOf(grant)}`,
    ...(typeof description === "string" ? [`  About: ${quoted(description)}`] : []),
    ...(ceilings.length > 0 ? [`  Ceilings: ${ceilings.join("; ")}.`] : []),
    ...(grant.terms.confirm ? ["  Each call needs approval, and may be refused."] : []),
  ].join("\n");
}

function describeGrants(grants: Grant[]): string[] {
  return grants.length > 0 ? ["Capabilities:", ...grants.map(describeGrant)] : [];
}

function describeGlobals({ globals = {} }: Options, task: string): string[] {
  const lines = Object.entries(globals).map(([name, data]) => `- ${name}: ${shapeOfData(data, task)}`);
  return lines.length > 0 ? ["Inputs:", ...lines] : [];
}

/** What a script for this host may use. It is empty if that is only the language. */
export function describeHost({ grants, options, allowsModules }: Host, task = ""): string {
  return [
    ...describeGrants(grants),
    ...describeGlobals(options, task),
    ...(allowsModules
      ? ['`weave "file.myx"` runs a module, and seeds the names that it marks with `expose name`.']
      : []),
  ].join("\n");
}

/** The fixed part as a chat, in which the model has answered each example. A small model follows that far better. */
export async function lesson(): Promise<Message[]> {
  const [reference, examples] = (await loadFixedPart()).split("\n## Examples\n");
  return [
    { role: "system", content: reference },
    ...Array.from(examples.matchAll(/\n([^]+?)\n\n(```myxo\n[^]*?\n```)\n/g)).flatMap(([, task, answer]): Message[] => [
      { role: "user", content: task },
      { role: "assistant", content: answer },
    ]),
  ];
}

/** Teaches a model Myxo, and then what these options grant: capabilities with their ceilings, and globals. */
export async function promptFor(options: Options = {}): Promise<string> {
  const host = await hostOf(options);
  const parts = [host.grants.length === 0 && "No capabilities are granted, so write no `needs`.", describeHost(host)];
  return `${await loadFixedPart()}\n## This host\n${parts.filter(Boolean).join("\n")}\n`;
}
