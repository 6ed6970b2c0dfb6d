// Keeps one run's journal: follows the recorded part while the run replays, and adds to it once the run is live.
//
// No call is made until the whole recorded part has matched, and until `onJournal` has saved that call's own entry.
import {
  type AnswerEntry,
  type CallTerms,
  type Entry,
  type ProgressEntry,
  type RequestEntry,
  store,
} from "./format.js";
import type { Answer, Timing } from "../engine/protocol.js";
import type { Decision, Journal, Options } from "../types.js";

/** What the journal knows of a request. */
export interface Past {
  time: number;
  isApproved: boolean;
  decision?: Decision;
  /** Whether the recorded run may have made this call. */
  mayBeMade: boolean;
  repeats: number | undefined;
  labels?: string[];
  answer: { entry: AnswerEntry; timing: Timing } | undefined;
}

/** The run asked for something other than what its journal recorded. */
export class JournalMismatch extends Error {}

const keyOf = ({ to, id }: Pick<Answer, "to" | "id">): string => `${to} ${String(id)}`;

export class Recorder {
  /** The engine's count, as of its last turn. */
  resumptions = 0;
  /** A mismatch is told to whoever wrote the script, and a call's arguments may be sealed. */
  hidesArguments = false;
  /** Recorded news that time has passed, which answers no request. */
  readonly unasked: NonNullable<Past["answer"]>[] = [];
  readonly lastClockMs: number = 0;
  readonly #header: Omit<Journal, "entries">;
  readonly #entries: Entry[];
  readonly #onJournal: Options["onJournal"];

  readonly #recorded: RequestEntry[] = [];
  readonly #answers = new Map<string, Past["answer"]>();
  readonly #decisions = new Map<number, Decision>();
  readonly #approved = new Set<number>();
  /** By `seq`, whether the entries so far leave it possible that an unanswered call was made. */
  readonly #mayBeMade = new Map<number, boolean>();
  #matched = 0;
  #lastAnswerAt = 0;
  readonly #whenLive: (() => void)[] = [];

  #saved: number;
  #mustSave = false;
  #saving: Promise<void> | undefined;
  readonly #whenSaved: (() => void)[] = [];

  /** It takes `entries` over. The first `saved` of them are in the host's store already. */
  constructor(header: Omit<Journal, "entries">, entries: Entry[], saved: number, onJournal: Options["onJournal"]) {
    this.#header = header;
    this.#entries = entries;
    this.#saved = saved;
    this.#onJournal = onJournal;
    for (const [order, entry] of this.#entries.entries()) {
      if (entry.type === "decision") this.#decisions.set(entry.id, { ...entry.decision });
      if (entry.type === "request") this.#recorded.push(entry);
      if (entry.type === "approval" || entry.type === "attempt" || entry.type === "withheld") this.#apply(entry);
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
    return `it never reaches ${next ? this.#describe(next) : "the journal's last answer"}`;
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

  /** Matches a request against the journal, or adds it if the run is live. Throws a `JournalMismatch`. */
  meet(to: Answer["to"], id: number, about: unknown, terms?: CallTerms): Past {
    const request: RequestEntry = { type: "request", to, id, about: store(about), time: Date.now() };
    if (!this.isReplaying) {
      if (terms) this.#mayBeMade.set(id, !(request.confirm = terms.confirm));
      if (terms?.repeats !== undefined) request.repeats = terms.repeats;
      if (terms?.labels) request.labels = [...terms.labels];
      this.#entries.push(request);
      return { time: request.time, isApproved: false, mayBeMade: false, repeats: request.repeats, answer: undefined };
    }
    const recorded = this.#recorded.at(this.#matched);
    if (
      !recorded ||
      keyOf(recorded) !== keyOf(request) ||
      JSON.stringify(recorded.about) !== JSON.stringify(request.about)
    ) {
      throw new JournalMismatch(
        `it asks for ${this.#describe(request)}, where the journal has ${recorded ? this.#describe(recorded) : "nothing"}`,
      );
    }
    this.#matched++;
    const mayBeMade = terms !== undefined && (this.#mayBeMade.get(id) ?? !(recorded.confirm ?? terms.confirm));
    if (terms) this.#mayBeMade.set(id, mayBeMade);
    const { time, repeats, labels } = recorded;
    return {
      time,
      isApproved: this.#approved.has(id),
      decision: this.#decisions.get(id),
      mayBeMade,
      repeats,
      labels,
      answer: this.#answers.get(keyOf(request)),
    };
  }

  noteEnd(): void {
    const readClock = this.#entries.some((entry) => entry.type === "request" && entry.to === "clock");
    if (readClock && !this.forbidsNews) this.#entries.push({ type: "end" });
  }

  noteDecision(id: number, decision: Decision): void {
    this.#entries.push({ type: "decision", id, decision: { ...decision } });
  }

  noteApproval(id: number): void {
    this.#note({ type: "approval", id });
  }

  /** Before a call is made. */
  noteAttempt(id: number): void {
    if (!this.#mayBeMade.get(id)) this.#note({ type: "attempt", id });
  }

  /** For a call that is known not to have been made, so that a resumed run need not ask. */
  noteWithheld(id: number): void {
    if (this.#mayBeMade.get(id)) this.#note({ type: "withheld", id });
  }

  /** The timing for the next answer. */
  get timing(): Timing {
    return { at: this.resumptions, order: this.#entries.length };
  }

  noteAnswer({ to, id, outcome, value, ms, isDropped }: Answer): void {
    this.#entries.push({
      type: "answer",
      to,
      id,
      at: this.resumptions,
      outcome,
      value: store(value),
      ms,
      ...(isDropped && { isDropped }),
    });
    if (to !== "call") return;
    this.#mayBeMade.delete(id);
    this.#mustSave = true;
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

  /** Whether `save` would give something to wait for. */
  get mustWait(): boolean {
    return (this.#mustSave || this.#saving !== undefined) && this.#onJournal !== undefined;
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

  #describe({ about, ...request }: RequestEntry): string {
    const shown = this.hidesArguments && Array.isArray(about) ? [about[0], about[2]] : about;
    return `${keyOf(request)} ${JSON.stringify(shown).slice(0, 200)}`;
  }

  #note(entry: ProgressEntry): void {
    this.#entries.push(entry);
    this.#apply(entry);
  }

  #apply({ type, id }: ProgressEntry): void {
    if (type === "approval") this.#approved.add(id);
    this.#mayBeMade.set(id, type !== "withheld");
  }

  async #saveNow(onJournal: NonNullable<Options["onJournal"]>): Promise<void> {
    const actions = this.#whenSaved.splice(0);
    const added = this.#entries.slice(this.#saved);
    this.#saved = this.#entries.length;
    this.#mustSave = false;
    await onJournal(this.snapshot(), added);
    this.#saving = undefined;
    for (const action of actions) action();
  }
}
