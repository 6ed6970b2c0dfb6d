// What `myxo write` and `myxo fix` do. Neither saves a script that is still faulty, or replaces text unseen.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline/promises";
import { pathToFileURL } from "node:url";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { fix, write, type WriteEvent, type WriteOptions, type Written } from "../../wasm/ai/index.js";
import { messageOf } from "../../wasm/errors.js";
import { check, init } from "../../wasm/index.js";
import { readSource } from "../../wasm/platform/node-modules.js";
import { isRecord } from "../../wasm/validate.js";
import type { WritingFlags } from "./endpoint.js";
import { loadChosen } from "./models.js";
import { note, say } from "./terminal.js";

interface Flags extends WritingFlags {
  host?: string;
  tests?: string;
}

export type WriteFlags = Flags & { output?: string };
export type FixFlags = Flags & { error?: string; yes?: boolean };

type Host = Omit<WriteOptions, "model">;

async function reading<T>(file: string, read: (file: string) => T | Promise<T>): Promise<T> {
  try {
    return await read(file);
  } catch (cause) {
    throw new Error(`can't read ${file}: ${messageOf(cause)}`, { cause });
  }
}

async function importHost(file: string): Promise<Host> {
  if (!existsSync(file)) throw new Error("there is no such file");
  const { default: host } = (await import(pathToFileURL(file).href)) as { default?: unknown };
  if (isRecord(host)) return host;
  throw new Error("it must export the options, as in `export default { natives: { ... } }`");
}

/** With no host to ask, a script keeps the capabilities that it declares, and the modules beside it. */
async function hostImpliedBy(source: string, file: string): Promise<Host> {
  await init();
  const lines = source.split(/\r\n?|\n/);
  const declared = check(source)
    .filter(({ code }) => code === "ungranted")
    .map(({ line, column, endColumn }) => Array.from(lines[line - 1]).slice(column - 1, endColumn - 1));
  return {
    natives: Object.fromEntries(declared.map((name) => [name.join(""), () => null])),
    dir: /\bweave\b/.test(source) ? path.dirname(file) : undefined,
  };
}

function showProgress(event: WriteEvent): void {
  if (event.type === "attempt") note(event.index === 0 ? "Writing…" : `Repair ${event.index}…`);
  if (event.type === "judged" && event.attempt.problem) note(event.attempt.problem.message);
}

async function optionsOf(host: Host, flags: Flags): Promise<WriteOptions> {
  const { natives = {}, standIns = {}, mcp } = host;
  const canRun = mcp === undefined && Object.keys(natives).every((name) => Object.hasOwn(standIns, name));
  const usualTests = host.tests ?? (canRun ? "" : undefined);
  const tests = flags.tests === undefined ? usualTests : await reading(flags.tests, readSource);
  const { model } = await loadChosen(flags);
  const { repairs: maxRepairs, maxTokens, temperature, seed = host.seed } = flags;
  const grammar = flags.grammar && model.supportsGrammar;
  if (grammar !== flags.grammar) note("This server takes no grammar, so only the prompt guides the model.");
  return { ...host, model, tests, grammar, maxRepairs, maxTokens, temperature, seed, onEvent: showProgress };
}

function giveUp({ source }: Written): false {
  note(`myxo: the model's script is still faulty, so nothing was saved. Its last attempt:\n${source.trimEnd()}`);
  return false;
}

export async function writeScript(task: string, flags: WriteFlags): Promise<boolean> {
  const { output } = flags;
  if (output !== undefined && existsSync(output)) throw new Error(`${output} exists already. Name a new file`);
  const host = flags.host === undefined ? {} : await reading(flags.host, importHost);
  const written = await write(task, await optionsOf(host, flags));
  if (!written.ok) return giveUp(written);
  // Printed in any case, so that it is not lost if the file can't be made.
  say(written.source.trimEnd());
  if (output === undefined) return true;
  writeFileSync(output, written.source, { flag: "wx" });
  note(`Wrote ${output}`);
  return true;
}

async function isConfirmed(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D reject, and mean no.
  const answer = await terminal.question(`${question} [y/N] `).catch(() => "");
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

export async function fixScript(file: string, flags: FixFlags): Promise<boolean> {
  const source = await reading(file, readSource);
  const saved = readFileSync(file, "utf8");
  const host = await (flags.host === undefined ? hostImpliedBy(source, file) : reading(flags.host, importHost));
  const written = await fix(source, flags.error, await optionsOf({ file, ...host }, flags));
  if (!written.ok) return giveUp(written);
  if (written.attempts.length === 0) {
    note(`No fault was found in ${file}. If there is one, describe it with --error, or show it with --tests.`);
    return true;
  }

  const before = source.replaceAll("\r\n", "\n");
  say(createTwoFilesPatch(file, file, before, written.source, "", "", { headerOptions: FILE_HEADERS_ONLY }).trimEnd());
  if (!flags.yes && !(await isConfirmed("Apply this change?"))) {
    note(`${file} was not changed. Add --yes to change it without being asked.`);
    return false;
  }
  if (readFileSync(file, "utf8") !== saved) throw new Error(`${file} was edited meanwhile, so it was left as it is`);
  const mark = saved.startsWith("\uFEFF") ? "\uFEFF" : "";
  writeFileSync(file, mark + (saved.includes("\r\n") ? written.source.replaceAll("\n", "\r\n") : written.source));
  note(`Changed ${file}`);
  return true;
}
