// Finds the one part of a file that a failure is about, and puts a model's new version in its place.
import { messageOf } from "../../base/errors.js";
import type { Request } from "../language/core.js";
import type { Sources } from "../language/types.js";
import { withExports } from "./exports.js";
import { type Part, partsOf } from "./parts.js";

/** Of the file. A larger part is no easier to write than the whole. */
const LARGEST_SHARE = 0.8;

function partAtLine(parts: Part[], text: string, line: number): Part | undefined {
  const lines = text.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  return parts.findLast((part) => part.start <= start + (lines.at(line - 1)?.length ?? 0) && part.end > start);
}

/** The one with the line that failed or ran last, or else the first that the failure names. */
async function blamedPart(path: string, text: string, failure: string): Promise<Part | undefined> {
  const parts = await partsOf(path, text).catch(() => []);
  const line = /(?:, line|ending at line) (\d+)/.exec(failure)?.[1];
  const names = Array.from(failure.matchAll(/#[\w-]+|[\w$]+(?=\()/g), ([name]) => name);
  const named = names.map((name) => parts.find((part) => part.name === name)).find(Boolean);
  const part = line === undefined ? named : partAtLine(parts, text, Number(line));
  return part && part.end - part.start <= LARGEST_SHARE * text.length ? part : undefined;
}

export async function findPart(path: string, text: string, failure: string): Promise<string | undefined> {
  const part = await blamedPart(path, text, failure);
  return part && text.slice(part.start, part.end);
}

/** A model often sends more than it was asked for. What it repeats of the rest of the file is left out. */
async function spliced(path: string, text: string, part: Part, reply: string): Promise<string> {
  const offered = await partsOf(path, reply);
  const known = new Set((await partsOf(path, text)).map(({ name }) => name));
  const same = offered.find(({ name }) => name !== undefined && name === part.name);
  const isHtml = path.endsWith(".html");
  const helpers = isHtml ? [] : offered.filter(({ name }) => !known.has(name) && name !== undefined);
  // An element may come with something new beside it, such as its label.
  const isOnlyThePart = isHtml && offered.length === 1 && !/<body\b/i.test(reply);
  const pieces = same && !isOnlyThePart ? [...helpers, same].map(({ start, end }) => reply.slice(start, end)) : [reply];
  return text.slice(0, part.start) + pieces.join("\n\n") + text.slice(part.end);
}

/** The whole file. With a `failure`, the reply is only the part of `text` that that is about. Throws if it doesn't parse. */
export async function fitReply(
  { path, reply: written, text, failure }: Request & { type: "fitReply" },
  tests: Sources["tests"],
): Promise<string> {
  try {
    const reply = path.endsWith(".myx") ? await (await import("./myxo-files.js")).myxoFileOf(written) : written;
    const part = failure === "" ? undefined : await blamedPart(path, text, failure);
    const whole = part ? await spliced(path, text, part, reply) : reply;
    await partsOf(path, whole);
    return await withExports(path, whole, tests);
  } catch (cause) {
    throw new Error(`the reply does not parse: ${messageOf(cause)}`, { cause });
  }
}
