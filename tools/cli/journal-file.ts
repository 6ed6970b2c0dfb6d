// The file of `--journal`: a run that is paused or cut short goes on from it, and one that has ended is only replayed.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import writeFileAtomic from "write-file-atomic";
import { messageOf } from "../../wasm/base/errors.js";
import { type Entry, isJournal } from "../../wasm/journal/format.js";
import type { Journal, Options } from "../../wasm/types.js";

async function read(file: string): Promise<Journal> {
  try {
    const journal: unknown = JSON.parse(new TextDecoder().decode(await readFile(file)));
    if (!isJournal(journal)) throw new Error("it is some other JSON");
    return journal as Journal;
  } catch (cause) {
    throw new Error(`${file} is not a journal, and was left as it is: ${messageOf(cause)}`, { cause });
  }
}

/** Only such a call has been shown to anyone. */
export function awaitsApproval(journal: Journal | undefined, seq: number): boolean {
  const entries = ((journal?.entries ?? []) as Entry[]).filter(
    (entry) => "id" in entry && entry.id === seq && (!("to" in entry) || entry.to === "call"),
  );
  const isAsked = entries.some((entry) => entry.type === "request" && entry.confirm);
  return isAsked && !entries.some(({ type }) => type === "answer" || type === "approval");
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (thrown) {
    return (thrown as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

/** Two commands that went on from one journal would both make its next call. */
function lock(file: string): void {
  const name = `${file}.lock`;
  try {
    if (existsSync(name) && !isRunning(Number(readFileSync(name, "utf8")))) rmSync(name);
    writeFileSync(name, String(process.pid), { flag: "wx" });
  } catch (cause) {
    throw new Error(`can't lock ${file}, which another command may be using: ${messageOf(cause)}`, { cause });
  }
  process.once("exit", () => rmSync(name, { force: true }));
}

export async function journalIn(file: string): Promise<Pick<Options, "journal" | "onJournal">> {
  lock(file);
  return {
    journal: existsSync(file) ? await read(file) : undefined,
    // It holds every argument and result, so only its owner may read it.
    onJournal: (journal) => writeFileAtomic(file, JSON.stringify(journal), { mode: 0o600 }),
  };
}
