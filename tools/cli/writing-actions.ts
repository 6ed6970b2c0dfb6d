// What `myxo write` and `myxo fix` do. Neither saves a script that is still faulty, or replaces text unseen.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline/promises";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { hostOf as readHost } from "../../wasm/ai/write/host.js";
import { fix, write, type WriteEvent, type WriteOptions, type Written } from "../../wasm/ai/index.js";
import { check, type Language, type Options } from "../../wasm/index.js";
import type { HostFlags } from "./flags.js";
import { hostOf, standInsOf } from "./host.js";
import type { WritingFlags } from "./model-flags.js";
import { loadChosen } from "./models.js";
import { languageOf, readScript, replaceScript, STANDARD_INPUT, withLineEndsOf } from "./sources.js";
import { note, say } from "./terminal.js";

interface Flags extends WritingFlags, HostFlags {
  tests?: string;
}

type WriteFlags = Flags & { output?: string; python?: boolean };
type FixFlags = Flags & { error?: string; yes?: boolean };

type Host = Options & Pick<WriteOptions, "standIns">;

/** The host that `myxo run` would give the script, and the `standIns` that its module exports. */
async function hostWithStandIns(flags: Flags, language: Language): Promise<Host> {
  return { ...(await hostOf(flags, language)), standIns: await standInsOf(flags) };
}

/** Natives for what a script declares, though it may not parse. With no host to ask, it is taken at its word. */
function nativesDeclaredBy(source: string, language: Language): Host["natives"] {
  const lines = source.split(/\r\n?|\n/);
  const names = check(source, { language })
    .filter(({ code, severity }) => code === "ungranted" || (language === "python" && severity === "warning"))
    .map(({ line, column, endColumn }) => Array.from(lines[line - 1]).slice(column - 1, endColumn - 1));
  return Object.fromEntries(names.map((name) => [name.join(""), () => null]));
}

function showProgress(event: WriteEvent): void {
  if (event.type === "attempt") note(event.index === 0 ? "Writing…" : `Repair ${event.index}…`);
  if (event.type === "judged" && event.attempt.problem) note(event.attempt.problem.message);
}

async function optionsOf(host: Host, flags: Flags): Promise<WriteOptions> {
  const { standIns = {}, ...ofRun } = host;
  const canRun = (await readHost(ofRun)).grants.every(({ name }) => Object.hasOwn(standIns, name));
  const usualTests = canRun ? "" : undefined;
  const tests = flags.tests === undefined ? usualTests : (await readScript(flags.tests)).source;
  const { model } = await loadChosen(flags);
  const { repairs: maxRepairs, maxTokens, temperature, seed, prompt } = flags;
  const grammar = flags.grammar && model.supportsGrammar;
  if (grammar !== flags.grammar && host.language !== "python")
    note("This server takes no grammar, so only the prompt guides the model.");
  return { ...host, model, tests, grammar, prompt, maxRepairs, maxTokens, temperature, seed, onEvent: showProgress };
}

function giveUp({ source }: Written): false {
  note(`myxo: the model's script is still faulty, so nothing was saved. Its last attempt:\n${source.trimEnd()}`);
  return false;
}

export async function writeScript(task: string, flags: WriteFlags): Promise<boolean> {
  const { output } = flags;
  if (output !== undefined && existsSync(output)) throw new Error(`${output} exists already. Name a new file`);
  const written = await write(
    task,
    await optionsOf(await hostWithStandIns(flags, flags.python ? "python" : languageOf(output ?? "")), flags),
  );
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
  if (file === STANDARD_INPUT) throw new Error("fix needs a file, not standard input");
  const { source, language } = await readScript(file);
  const saved = readFileSync(file, "utf8");
  const host = { ...(await hostWithStandIns(flags, language)), file };
  if (flags.host === undefined) host.natives = nativesDeclaredBy(source, language);
  if (/\bweave\b/.test(source)) host.dir = path.dirname(file);
  const written = await fix(source, flags.error, await optionsOf(host, flags));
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
  await replaceScript(file, withLineEndsOf(source, written.source));
  note(`Changed ${file}`);
  return true;
}
