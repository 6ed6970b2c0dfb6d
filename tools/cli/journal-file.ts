// The file of `--journal`: a run that is paused or cut short goes on from it, and one that has ended is only replayed.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import writeFileAtomic from "write-file-atomic";
import { messageOf } from "../../wasm/base/errors.js";
import { isJournal } from "../../wasm/journal/format.js";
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

export async function journalIn(file: string): Promise<Pick<Options, "journal" | "onJournal">> {
  return {
    journal: existsSync(file) ? await read(file) : undefined,
    // It holds every argument and result, so only its owner may read it.
    onJournal: (journal) => writeFileAtomic(file, JSON.stringify(journal), { mode: 0o600 }),
  };
}
