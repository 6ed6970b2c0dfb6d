// Keeps one run's journal: follows the recorded part while the run replays, and adds to it once the run is live.
//
// No call is made until the whole recorded part has matched, and until `onJournal` has saved that call's own entry.
import { type AnswerEntry, entriesOf, type Entry, JOURNAL_VERSION, type RequestEntry, store } from "./journal.js";
import type { Answer, Timing } from "./protocol.js";
import type { Settings } from "./settings.js";
import type { Journal } from "./types.js";

/** What the journal knows of a request. */
export interface Past {
  time: number;
  isApproved: boolean;
  answer: { entry: AnswerEntry; timing: Timing } | undefined;
}

/** The run asked for something other than what its journal recorded. */
export class Departure extends Error {}

const keyOf = ({ to, id }: Pick<Answer, "to" | "id">): string => `${to} ${String(id)}`;
const describe = (request: RequestEntry): string => `${keyOf(request)} ${JSON.stringify(request.about).slice(0, 200)}`;

export class Recorder {
  /** The engine's count, as of its last turn. */
  resumptions = 0;
  /** Recorded news that time has passed, which answers no request. */
  readonly unasked: NonNullable<Past["answer"]>[] = [];
  readonly lastClockMs: number = 0;
  readonly #header: Omit<Journal, "entries">;
  readonly #entries: Entry[];
  readonly #onJournal: Settings["onJournal"];

  readonly #recorded: RequestEntry[] = [];
  readonly #answers = new Map<string, Past["answer"]>();
  readonly #approved = new Set<number>();
  #matched = 0;
  #lastAnswerAt = 0;
  readonly #whenLive: (() => void)[] = [];

  #saved: number;
  #mustSave = false;
  #saving: Promise<void> | undefined;
  readonly #whenSaved: (() => void)[] = [];

  constructor({ journal, onJournal, seed }: Settings, runId: string, hash: string) {
    this.#header = { version: JOURNAL_VERSION, runId, seed, hash: journal?.hash ?? hash };
    this.#entries = journal ? entriesOf(journal) : [];
    this.#saved = this.#entries.length;
    this.#onJournal = onJournal;
    for (const [order, entry] of this.#entries.entries()) {
      if (entry.type === "request") this.#recorded.push(entry);
      if (entry.type === "approval") this.#approved.add(entry.id);
      if (entry.type !== "answer") continue;
      const answer = { entry, timing: { at: entry.at, order } };
      if (entry.id === 0) this.unasked.push(answer);
      else this.#answers.set(keyOf(entry), answer);
      if (entry.to === "clock") this.lastClockMs = Number(entry.value);
      this.#lastAnswerAt = Math.max(this.#lastAnswerAt, entry.at);
    }
  }

  get isReplaying(): boolean {
    return this.#matched < this.#recorded.length || this.resumptions < this.#lastAnswerAt;
  }

  /** Whether telling the run that time has passed could make it differ from the recorded one. */
  get forbidsNews(): boolean {
    return this.isReplaying || this.#entries.at(-1)?.type === "end";
  }

  /** For when the run ends or is stuck while still replaying. */
  get unreached(): string {
    const next = this.#recorded.at(this.#matched);
    return `it never reaches ${next ? describe(next) : "the journal's last answer"}`;
  }

  /** The journal as it is now. Its entries are copied only if they are read, so that saving stays linear. */
  snapshot(): Journal {
    const { length } = this.#entries;
    let entries: Entry[] | undefined;
    const read = (): Entry[] => (entries ??= this.#entries.slice(0, length));
    return {
      ...this.#header,
      get entries() {
        return read();
      },
    };
  }

  /** Matches a request against the journal, or adds it if the run is live. Throws a `Departure`. */
  meet(to: Answer["to"], id: number, about: unknown): Past {
    const request: RequestEntry = { type: "request", to, id, about: store(about), time: Date.now() };
    if (!this.isReplaying) {
      this.#entries.push(request);
      return { time: request.time, isApproved: false, answer: undefined };
    }
    const recorded = this.#recorded.at(this.#matched);
    if (
      !recorded ||
      keyOf(recorded) !== keyOf(request) ||
      JSON.stringify(recorded.about) !== JSON.stringify(request.about)
    ) {
      throw new Departure(
        `it asks for ${describe(request)}, where the journal has ${recorded ? describe(recorded) : "nothing"}`,
      );
    }
    this.#matched++;
    return { time: recorded.time, isApproved: this.#approved.has(id), answer: this.#answers.get(keyOf(request)) };
  }

  noteEnd(): void {
    const readClock = this.#entries.some((entry) => entry.type === "request" && entry.to === "clock");
    if (readClock && !this.forbidsNews) this.#entries.push({ type: "end" });
  }

  noteApproval(id: number): void {
    this.#entries.push({ type: "approval", id });
  }

  /** The timing for the next answer. */
  get timing(): Timing {
    return { at: this.resumptions, order: this.#entries.length };
  }

  noteAnswer({ to, id, outcome, value, ms }: Answer): void {
    this.#entries.push({ type: "answer", to, id, at: this.resumptions, outcome, value: store(value), ms });
    if (to === "call") this.#mustSave = true;
  }

  whenLive(action: () => void): void {
    this.#whenLive.push(action);
  }

  /** After each turn of the engine. */
  goLiveIfDue(): void {
    if (!this.isReplaying) for (const action of this.#whenLive.splice(0)) action();
  }

  whenSaved(action: () => void): void {
    if (!this.#onJournal) {
      action();
      return;
    }
    this.#mustSave = true;
    this.#whenSaved.push(action);
  }

  get hasUnsaved(): boolean {
    return this.#mustSave && this.#onJournal !== undefined;
  }

  /** What the run must wait for before it goes on, if anything. It rejects if `onJournal` does. */
  save(): Promise<void> | undefined {
    if (this.#mustSave && this.#onJournal) this.#saving ??= this.#saveNow(this.#onJournal);
    return this.#saving;
  }

  /** Saves the rest, unless the run was stopped during a save that may never end. */
  async finish(): Promise<void> {
    this.#mustSave = this.#saved < this.#entries.length;
    if (!this.#saving) await this.save();
  }

  async #saveNow(onJournal: NonNullable<Settings["onJournal"]>): Promise<void> {
    const actions = this.#whenSaved.splice(0);
    const added = this.#entries.slice(this.#saved);
    this.#saved = this.#entries.length;
    this.#mustSave = false;
    await onJournal(this.snapshot(), added);
    this.#saving = undefined;
    for (const action of actions) action();
  }
}
