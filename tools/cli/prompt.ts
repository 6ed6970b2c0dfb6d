// The REPL's input: whole entries, from a terminal with line editing and history, or from a pipe.
import { EventEmitter, once } from "node:events";
import type { CompleterResult } from "node:readline";
import { createInterface, type Interface } from "node:readline/promises";
import { History, HISTORY_SIZE } from "./history.js";

export interface Language {
  isUnfinished(source: string): boolean;
  /** `source` is the entry as far as the caret. */
  complete(source: string): Promise<CompleterResult>;
}

export class Prompt {
  readonly isInteractive = process.stdin.isTTY && process.stdout.isTTY;
  /** Hears of Ctrl-C, if it is set. Otherwise Ctrl-C drops what has been typed. */
  onInterrupt: (() => void) | undefined;

  readonly #language: Language;
  readonly #reader: Interface;
  readonly #changes = new EventEmitter();
  /** Lines that have been read, and are not yet part of an entry. */
  readonly #unread: string[] = [];
  #entry = "";
  #isClosed = false;
  #questions = new AbortController();

  constructor(language: Language, signal: AbortSignal) {
    const history = this.isInteractive ? new History() : undefined;
    this.#language = language;
    this.#reader = createInterface({
      input: process.stdin,
      output: this.isInteractive ? process.stdout : undefined,
      prompt: "",
      history: history?.read(),
      historySize: HISTORY_SIZE,
      completer: (line: string) => language.complete(this.#entry + line),
      crlfDelay: Infinity,
      signal,
    })
      .on("line", (line) => {
        history?.add(line);
        this.#unread.push(line);
        this.#changes.emit("change");
      })
      .on("SIGINT", () => this.#interrupt())
      .on("close", () => {
        this.#isClosed = true;
        this.#questions.abort();
        this.#changes.emit("change");
      });
  }

  /** Nothing at the end of the input. */
  async nextEntry(): Promise<string | undefined> {
    this.#entry = "";
    while (await this.#awaitLine()) {
      // What is pasted at once is one entry, because a line such as `| sort` may continue one that looks finished.
      const lines = this.#unread.splice(0, this.isInteractive ? Infinity : 1);
      this.#entry += `${lines.join("\n")}\n`;
      const isMidPaste = this.isInteractive && this.#reader.line !== "";
      if (!isMidPaste && !this.#language.isUnfinished(this.#entry)) return this.#entry;
    }
    return this.#entry || undefined;
  }

  /** A question from a running entry. Lines that were typed ahead don't answer it, and Ctrl-C gives an empty answer. */
  async ask(question: string): Promise<string> {
    return this.#reader.question(question, { signal: this.#questions.signal }).catch(() => "");
  }

  close(): void {
    this.#reader.close();
  }

  async #awaitLine(): Promise<boolean> {
    while (this.#unread.length === 0 && !this.#isClosed) {
      this.#reader.setPrompt(this.#entry === "" ? "myxo> " : "  ... ");
      this.#reader.prompt(true);
      await once(this.#changes, "change");
      this.#reader.setPrompt("");
    }
    return this.#unread.length > 0;
  }

  #interrupt(): void {
    this.#unread.length = 0;
    this.#questions.abort();
    this.#questions = new AbortController();
    if (this.onInterrupt) this.onInterrupt();
    else this.#dropEntry();
  }

  #dropEntry(): void {
    const wasIdle = this.#entry + this.#reader.line === "";
    this.#entry = "";
    this.#reader.write(null, { ctrl: true, name: "e" });
    this.#reader.write(null, { ctrl: true, name: "u" });
    process.stdout.write(wasIdle ? "(Ctrl-D leaves)\n" : "^C\n");
    this.#changes.emit("change");
  }
}
