// Drives one run: gives the engine its turns and passes on what it asks. Whether to block or yield between turns is
// left to execute.ts and run.ts.
import type { RunHandle } from "#engine";
import { ByteReader, TooMuchData } from "./bytes.js";
import { Calls } from "./calls.js";
import { Clock } from "./clock.js";
import { EngineFailure } from "./containment.js";
import { type Engine, loadedEngine } from "./engine.js";
import { hashOf } from "./journal.js";
import { load } from "./loads.js";
import * as protocol from "./protocol.js";
import { Departure, Recorder } from "./recorder.js";
import { largestMessageFor, Replies } from "./replies.js";
import { type Script, withHandle } from "./script.js";
import { type Mode, type Settings, settingsOf } from "./settings.js";
import { Tasks } from "./tasks.js";
import type { CompileOptions, LivingMesh, Options, Result, ScriptError, TestReport, TestResult } from "./types.js";
import { readOrdered } from "./wire.js";

/** About a third of a millisecond: short enough to stop promptly, and long enough that turns cost under 1%. */
const STEPS_PER_TURN = 25_000;

/** The result of a run whose engine failed, and took the run's usage with it. Anything else is thrown on. */
export function resultOfFailure(thrown: unknown, startedAt = performance.now()): Result {
  if (!(thrown instanceof EngineFailure)) throw thrown;
  const usage = { steps: 0, peakBytes: 0, ms: performance.now() - startedAt };
  return { ok: false, value: null, output: "", audit: [], usage, error: thrown.asScriptError };
}

export class Driver {
  readonly settings: Settings;
  readonly replies: Replies;
  readonly calls: Calls;
  readonly clock: Clock;
  readonly tasks: Tasks;
  /** Whether nothing can happen until `replies.onChange`. */
  isWaiting = false;

  readonly #engine: Engine = loadedEngine();
  readonly #startedAt = performance.now();
  readonly #handle: RunHandle;
  /** As the script sees them, for the journal's hash. */
  #globals: unknown;
  #output = "";
  #isClosed = false;
  /** Tests that have ended, and the names of those that have not. */
  readonly #tests: TestResult[] = [];
  readonly #openTests: string[] = [];

  constructor(program: string | Script, options: Options, mode: Mode) {
    const engine = this.#engine;
    this.settings = settingsOf(engine, options, mode);
    this.replies = new Replies(engine, this.settings, this.#startedAt);
    this.calls = new Calls(this.settings, this.replies);
    this.clock = new Clock(this.replies, this.#startedAt);
    this.tasks = new Tasks(engine, this.replies, this.settings, this.#startedAt);

    const message = engine.takeWriter();
    protocol.writeSettings(message, this.settings);
    const { size } = message;
    try {
      message.limit = largestMessageFor(this.settings);
      const start = protocol.writeGlobals(message, this.settings.globals);
      if (this.settings.record && this.settings.globals)
        this.#globals = readOrdered(new ByteReader(message.bytes, start));
    } catch (thrown) {
      if (!(thrown instanceof TooMuchData)) throw thrown;
      message.size = size;
      protocol.writeGlobals(message, undefined);
      this.replies.stop("tooMuchData");
    }
    this.#handle = withHandle(engine, program, options, (script) => engine.startRun(script, message));
    engine.returnWriter(message);
  }

  /** Before the first turn of a run that records. */
  async startRecording(lang: string, source: string): Promise<Recorder> {
    const hash = await hashOf(lang, source, this.#globals ?? new Map());
    const recorder = (this.replies.recorder = new Recorder(this.settings, this.calls.runId, hash));
    if (hash !== (this.settings.journal?.hash ?? hash)) {
      this.replies.stop("departed", "the journal is for another source, edition or `globals`");
    }
    recorder.whenLive(() => {
      this.clock.continueFrom(recorder.lastClockMs);
    });
    for (const news of recorder.unasked) this.replies.replay(news);
    return recorder;
  }

  /** Makes a finished run go on with `source`. See session.ts. */
  enter(source: string, options: CompileOptions): void {
    this.replies.restart();
    withHandle(this.#engine, source, options, (entry) => this.#handle.enter(entry));
  }

  /** One turn. Returns the result once there is one. */
  advance(): Result | undefined {
    try {
      return this.#takeTurn();
    } catch (thrown) {
      return { ...resultOfFailure(thrown, this.#startedAt), output: this.#output, audit: this.calls.audit };
    }
  }

  #takeTurn(): Result | undefined {
    const { replies, calls } = this;
    if (!replies.stopIfDue() && calls.pending) {
      if ((this.isWaiting = calls.hasInFlight)) return undefined;
      replies.stop("paused", calls.pending.cap, calls.pending.seq);
    }

    this.clock.ringIfDue();
    if (replies.isEmpty && this.tasks.work()) {
      this.isWaiting = false;
      return undefined;
    }

    const address = this.#handle.advance(replies.post(), STEPS_PER_TURN, replies.deadline);
    // The whole turn is read before any of the host's code runs, because that code may use the engine too.
    const turn = protocol.readTurn(this.#engine.receive(address));
    this.clock.setNextTimer(turn.nextTimerMs);
    if (replies.recorder) {
      if (!this.#follow(turn, replies.recorder)) return undefined;
    } else {
      for (const event of turn.events) this.#handleEvent(event);
    }
    this.isWaiting = turn.isWaiting && replies.isEmpty && !calls.pending && !this.tasks.work();
    if (!turn.outcome) return undefined;

    const { value, error, steps, peakBytes } = turn.outcome;
    const usage = { steps, peakBytes, ms: performance.now() - this.#startedAt };
    const result = { ok: !error, value, output: this.#output, audit: calls.audit, usage, error } as Result;
    if (error?.kind === "paused") result.pending = calls.pending;
    return result;
  }

  /** However the run ended, frees it and hands over its ledger and its mesh. Call it last. */
  close(): void {
    if (this.#isClosed) return; // Its handle may be another run's by now.
    this.#isClosed = true;
    const { onMesh } = this.settings;
    const mesh = onMesh && this.#lastMesh();
    this.#engine.endRun(this.#handle);
    this.replies.close();
    this.tasks.close();
    this.calls.close();
    this.settings.onAudit?.(this.calls.audit);
    if (mesh) onMesh(mesh);
  }

  /** The error that ended the run, if one did, counts as one more failed test. */
  testReport(error: ScriptError | null): TestReport {
    const results = [...this.#tests];
    if (error) results.push({ name: this.#openTests.at(-1) ?? "(outside any test)", ok: false, error });
    const passed = results.filter((result) => result.ok).length;
    return { results, passed, failed: results.length - passed };
  }

  #lastMesh(): LivingMesh | undefined {
    try {
      return protocol.readLivingMesh(this.#engine.receive(this.#handle.livingMesh()));
    } catch (thrown) {
      if (thrown instanceof EngineFailure) return undefined;
      throw thrown;
    }
  }

  /** Handles a turn of a run that has a journal. False if the run has departed from it, and so is being stopped. */
  #follow({ events, resumptions, isWaiting, outcome }: protocol.Turn, recorder: Recorder): boolean {
    recorder.resumptions = resumptions;
    try {
      const hitLimit = outcome?.error?.kind === "limit";
      // The limit may be why the last call was refused, and with more room a replay would make that call.
      const last = events.at(-1);
      const cutShort = hitLimit && last?.type === "call" && last.refusal !== undefined ? last : undefined;
      for (const event of events) this.#handleEvent(event, event !== cutShort);
      const wasCutShort = this.replies.isStopping || hitLimit;
      if (recorder.isReplaying && (outcome ?? (isWaiting && this.replies.isEmpty)) && !wasCutShort)
        throw new Departure(recorder.unreached);
    } catch (thrown) {
      if (!(thrown instanceof Departure)) throw thrown;
      this.replies.stop("departed", thrown.message);
      return (this.isWaiting = false);
    }
    recorder.goLiveIfDue();
    if (outcome && !this.replies.isStopping && outcome.error?.kind !== "limit") recorder.noteEnd();
    return true;
  }

  #handleEvent(event: protocol.Event, isJournaled = false): void {
    switch (event.type) {
      case "output":
        if (this.settings.capture) this.#output += event.text;
        this.settings.output?.(event.text);
        break;
      case "call":
        this.calls.handle(event, isJournaled);
        break;
      case "load":
        this.#request("load", event.id, event.path, () => {
          load(event, this.settings.moduleLoader, this.#engine, this.replies);
        });
        break;
      case "clock":
        this.#request("clock", event.id, null, () => {
          this.clock.answer(event.id);
        });
        break;
      case "task":
        this.#request("task", event.id, event.name, () => {
          this.tasks.start(event);
        });
        break;
      case "cancelTasks":
        this.tasks.cancel(event.upTo);
        break;
      case "testBegin":
        this.#openTests.push(event.name);
        break;
      case "testEnd":
        this.#openTests.splice(this.#openTests.lastIndexOf(event.name), 1);
        this.#tests.push({ name: event.name, ok: !event.error, error: event.error });
        break;
    }
  }

  /** Answers from the journal if it can, and otherwise calls `serve`. */
  #request(to: protocol.Answer["to"], id: number, about: unknown, serve: () => void): void {
    const { recorder } = this.replies;
    const answer = recorder?.meet(to, id, about).answer;
    if (answer) this.replies.replay(answer);
    else if (recorder) recorder.whenLive(serve);
    else serve();
  }
}
