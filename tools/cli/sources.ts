// Finds, reads and replaces the scripts that a command is given.
import { readdirSync, statSync } from "node:fs";
import { access, constants, readFile } from "node:fs/promises";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import { messageOf } from "../../wasm/base/errors.js";
import { decodeSource, LARGEST_FILE, readSource } from "../../wasm/platform/node-modules.js";
import type { Language } from "../../wasm/types.js";
import { complain } from "./exit.js";

export const STANDARD_INPUT = "-";

export interface SourceFile {
  /** As errors name it. Its `weave` paths start from its folder. */
  file: string;
  source: string;
  language: Language;
}

export const languageOf = (file: string): Language => (file.endsWith(".py") ? "python" : "myxo");

async function readStandardInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    if ((size += chunk.length) > LARGEST_FILE) break;
  }
  return decodeSource(Buffer.concat(chunks));
}

export async function readScript(given: string): Promise<SourceFile> {
  const file = given === STANDARD_INPUT ? "<stdin>" : given;
  if (/\.lc(spec|flow)$/.test(file)) throw new Error(`${file} is LC, not Myxo: see \`myxo lc --help\``);
  try {
    return {
      file,
      language: languageOf(file),
      source: given === STANDARD_INPUT ? await readStandardInput() : readSource(file),
    };
  } catch (cause) {
    throw new Error(`can't read ${file}: ${messageOf(cause)}`, { cause });
  }
}

export const isFolder = (given: string): boolean =>
  given !== STANDARD_INPUT && statSync(given, { throwIfNoEntry: false })?.isDirectory() === true;

/** It follows no link to a folder, so it can't go round in circles. */
function scriptsUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
    .flatMap((entry) => {
      const found = path.join(folder, entry.name);
      if (entry.isDirectory()) return scriptsUnder(found);
      return found.endsWith(".myx") ? [found] : [];
    })
    .sort();
}

/** Each script once. One that can't be read is complained of, and passed over. */
export async function* readScripts(
  paths: string[],
  takesPython = false,
): AsyncGenerator<SourceFile & { wasNamed: boolean }> {
  const files = new Set(paths.flatMap((given) => (isFolder(given) ? scriptsUnder(given) : [given])));
  if (files.size === 0) throw new Error(`there is no .myx file under ${paths.join(" or ")}`);
  const named = new Set(paths);
  for (const file of files) {
    const script = await readScript(file).catch(complain);
    if (script?.language === "python" && !takesPython)
      complain(new Error(`${file} is Python, and this command is only for Myxo`));
    else if (script) yield { ...script, wasNamed: named.has(file) };
  }
}

export const withLineEndsOf = (original: string, text: string): string =>
  /^[^\n]*\r\n/.test(original) ? text.replace(/\r?\n/g, "\r\n") : text;

/** Whole or not at all. A byte-order mark is kept. */
export async function replaceScript(file: string, text: string): Promise<void> {
  try {
    await access(file, constants.W_OK); // Renaming over a file would ignore that it is read-only.
    const mark = (await readFile(file, "utf8")).startsWith("\uFEFF") ? "\uFEFF" : "";
    await writeFileAtomic(file, mark + text);
  } catch (cause) {
    throw new Error(`can't write ${file}: ${messageOf(cause)}`, { cause });
  }
}
