// What a model is told of a run's options. It follows the lesson, which is the same for every host.
import type { Options } from "../../types.js";
import { asksApproval } from "../../fence/capabilities.js";
import { isRecord } from "../../base/validate.js";
import { shapeOfData } from "./data-shapes.js";
import { type Grant, type Host, hostOf } from "./host.js";
import { lessonText } from "./lesson.js";
import { noteOn, shapeOfSchema } from "../../editor/schema-shapes.js";
import { keyOf, listed, quoted } from "../../editor/shapes.js";

function parameterOf(schema: unknown): string {
  const name = isRecord(schema) && typeof schema.title === "string" ? `${keyOf(schema.title)}: ` : "";
  return name + shapeOfSchema(schema) + noteOn(schema);
}

function signatureOf({ name, about: { parameters, returns }, terms }: Grant): string {
  const unknown = terms.positions ? "mesh" : "...";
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

function labelNotesOf({ terms: { labels, accepts, sealed } }: Grant): string[] {
  const marked = `labelled ${labels.join(" and ")}`;
  const others = accepts.filter((label) => !labels.includes(label));
  return [
    ...(sealed ? ["  Its result is sealed: pass it whole to another capability, or read it with reveal(value)."] : []),
    ...(labels.length > 0 ? [`  Its result is ${marked}. Once you read it, you can call only what accepts that.`] : []),
    ...(others.length > 0 ? [`  It accepts ${others.includes("*") ? "any label" : others.join(" and ")}.`] : []),
  ];
}

export function describeGrant(grant: Grant): string {
  const { description } = grant.about;
  const ceilings = ceilingsOf(grant);
  const above = grant.terms.confirmAbove >= 0 ? ` above ${grant.terms.confirmAbove}` : "";
  return [
    `- ${signatureOf(grant)}${typeof description === "string" ? `  // ${quoted(description)}` : ""}`,
    ...(ceilings.length > 0 ? [`  Ceilings: ${ceilings.join("; ")}.`] : []),
    ...(asksApproval(grant.terms) ? [`  Each call${above} needs approval, and may be refused.`] : []),
    ...labelNotesOf(grant),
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
    ...describeGlobals(options, task),
    ...describeGrants(grants),
    ...(allowsModules
      ? ['`weave "file.myx"` runs a module, and seeds the names that it marks with `expose name`.']
      : []),
  ].join("\n");
}

/** Teaches a model the language, and then what these options grant: capabilities with their ceilings, and globals. */
export async function promptFor(options: Options = {}): Promise<string> {
  const host = await hostOf(options);
  if (options.language === "python")
    return `${await lessonText("full", "python")}\n## This host\n${describeHost(host)}\n`;
  const parts = [host.grants.length === 0 && "No capabilities are granted, so write no `needs`.", describeHost(host)];
  return `${await lessonText("full")}\n## This host\n${parts.filter(Boolean).join("\n")}\n`;
}
