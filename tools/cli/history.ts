// The REPL's history: a text file with a line for each line typed, oldest first. Sessions only add to it, so several
// can share it.
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import { messageOf } from "../../wasm/base/errors.js";
import { note } from "./terminal.js";

export const HISTORY_SIZE = 1000;

export class History {
  #file = process.env.MYXO_HISTORY ?? path.join(homedir(), ".myxo_history");

  /** Newest first. */
  read(): string[] {
    let kept: string[] = [];
    this.#tolerating(() => {
      const lines = existsSync(this.#file) ? (readFileSync(this.#file, "utf8").match(/[^\r\n]+/g) ?? []) : [];
      kept = lines.slice(-HISTORY_SIZE);
      if (lines.length > 2 * HISTORY_SIZE) writeFileAtomic.sync(this.#file, `${kept.join("\n")}\n`);
    });
    return kept.reverse();
  }

  add(line: string): void {
    if (line.trim() !== "") this.#tolerating(() => appendFileSync(this.#file, `${line}\n`, { mode: 0o600 }));
  }

  #tolerating(action: () => void): void {
    try {
      if (this.#file !== "") action();
    } catch (thrown) {
      note(`myxo: this session's history is not saved: ${messageOf(thrown)}`);
      this.#file = "";
    }
  }
}
