// Drives one run: gives the engine its turns and passes on what it asks. Whether to block or yield between turns is
// left to execute.ts and run.ts.
import type { RunHandle } from "#engine";
import { schemaLibrary } from "#platform";
import { type ByteWriter, TooMuchData } from "../engine/bytes.js";
import type { CallHooks } from "../fence/call-hooks.js";
import { Calls } from "../fence/calls.js";
import { hasSchemas } from "../fence/capabilities.js";
import { namesOf } from "../fence/labels.js";
import { Clock } from "./clock.js";
import { EngineFailure } from "../engine/containment.js";
import { type Engine, loadedEngine } from "../engine/load.js";
import { snapshotOf } from "../journal/fingerprint.js";
import { load, loaderFor } from "./loads.js";
import {
  type Event,
  readLivingMesh,
  readTurn,
  type Turn,
  writeRunOptions,
} from "../engine/engine-messages.generated.js";
import { type Answer, writeGlobals } from "../engine/protocol.js";
import { JournalMismatch, type Recorder } from "../journal/recorder.js";
import { explainMismatch, startRecording } from "../journal/recording.js";
import { largestMessageFor, Replies } from "../journal/replies.js";
import { languageOf, type Script, sourceOf, withHandle } from "./script.js";
import { type Mode, type Settings, settingsOf } from "./settings.js";
import { Tasks } from "./tasks.js";
import type {
  CompileOptions,
  Journal,
  LivingMesh,
  Options,
  PendingCall,
  Result,
  ScriptError,
  TestReport,
  TestResult,
} from "../types.js";

/** About a third of a millisecond: short enough to stop promptly, and long enough that turns cost under 1%. */
const STEPS_PER_TURN = 25_000;
/** A fiber may poll for the one that is put off, and so never wait. */
const MOST_TURNS_BEFORE_PAUSE = 100;

/** The result of a run whose engine failed, and took the run's usage with it. Anything else is thrown on. */
export function resultOfFailure(thrown: unknown, startedAt = performance.now()): Result {
  if (!(thrown instanceof EngineFailure)) throw thrown;
  const usage = { steps: 0, peakBytes: 0, ms: performance.now() - startedAt };
  return { ok: false, value: null, output: "", audit: [], usage, error: thrown.asScriptError };
}

const causeOf = (error: ScriptError | null | undefined): string =>
  error ? `, because it fails on line ${error.line}: ${error.message}` : "";

export class Driver {
  readonly settings: Settings;
  readonly replies: Replies;
  readonly calls: Calls;
  readonly clock: Clock;
  readonly tasks: Tasks;
  /** It outlasts the run, for the last save. */
  recorder: Recorder | undefined;
  /** Whether nothing can happen until `replies.onChange`. */
  isWaiting = false;

  readonly #engine: Engine = loadedEngine();
  readonly #startedAt = performance.now();
  readonly #handle: RunHandle;
  /** Whether its program may run again. */
  readonly #isKept: boolean;
  #output = "";
  #isClosed = false;
  /** Whether every fiber was waiting after the last turn. */
  #isStuck = false;
  #turnsBeforePause = MOST_TURNS_BEFORE_PAUSE;
  /** Tests that have ended, and the names of those that have not. */
  readonly #tests: TestResult[] = [];
  readonly #openTests: string[] = [];

  constructor(program: string | Script, options: Options, mode: Mode, hooks?: CallHooks) {
    const engine = this.#engine;
    this.#isKept = typeof program !== "string";
    this.settings = settingsOf(engine, options, mode, languageOf(program, options));
    // If the library is missing, that is the host's fault, and is thrown before anything runs.
    if (!this.settings.isAsync && hasSchemas(options)) schemaLibrary();
    this.replies = new Replies(engine, this.settings, this.#startedAt);
    this.calls = new Calls(this.settings, this.replies, hooks);
    this.clock = new Clock(this.replies, this.#startedAt);
    this.tasks = new Tasks(engine, this.replies, this.settings, this.#startedAt);

    const message = engine.takeWriter();
    writeRunOptions(message, this.settings);
    const { size } = message;
    try {
      message.limit = largestMessageFor(this.settings);
      if (this.settings.record) this.#startRecording(engine.boundSource(sourceOf(program)), message);
      else writeGlobals(message, this.settings.globals);
    } catch (thrown) {
      if (!(thrown instanceof TooMuchData)) throw thrown;
      message.size = size;
      writeGlobals(message, undefined);
      this.replies.stop("tooMuchData");
    }
    this.#handle = withHandle(engine, program, options, (script) => engine.startRun(script, message));
    engine.returnWriter(message);
  }

  /** Makes a finished run go on with `source`. See session.ts. */
  enter(source: string, options: CompileOptions): void {
    this.replies.restart();
    withHandle(this.#engine, source, options, (entry) => this.#handle.enter(entry));
  }

  /** One turn. Returns the result once there is one. */
  advance(): Result | undefined {
    try {
      const result = this.#takeTurn();
      this.replies.hasChanged = false;
      return result;
    } catch (thrown) {
      return this.#labelled({
        ...resultOfFailure(thrown, this.#startedAt),
        output: this.#output,
        audit: this.calls.audit,
      });
    }
  }

  #labelled(result: Result): Result {
    // How far a run gets before a limit depends on the size of its sealed values.
    if (result.error?.kind === "limit" || result.error?.code === "engine-failed") this.calls.labels?.revealAll();
    const origins = this.calls.labels?.current();
    if (origins?.length) result.labels = namesOf(origins);
    return result;
  }

  #takeTurn(): Result | undefined {
    const { replies, calls } = this;
    if (!replies.stopIfDue() && calls.pause && !this.#mayAskMore(calls.pause.call)) {
      if ((this.isWaiting = calls.hasInFlight)) return undefined;
      replies.stop("paused", calls.pause.reason, calls.pause.call.seq);
    }

    if (!calls.pause) this.clock.ringIfDue();
    if (replies.isEmpty && this.tasks.work()) {
      this.isWaiting = false;
      return undefined;
    }

    // The turns before a pause must not use up the run's steps.
    const steps = calls.pause ? Math.min(STEPS_PER_TURN, Math.ceil(this.settings.maxSteps / 10_000)) : STEPS_PER_TURN;
    const address = this.#handle.advance(replies.post(), steps, replies.deadline);
    // The whole turn is read before any of the host's code runs, because that code may use the engine too.
    const turn = readTurn(this.#engine.receive(address));
    if (turn.isHot && (!turn.outcome || this.#isKept)) this.#engine.compileHotCode(this.#handle);
    this.clock.setNextTimer(turn.nextTimerMs);
    if (replies.recorder) {
      if (!this.#follow(turn, replies.recorder)) return undefined;
    } else {
      for (const event of turn.events) this.#handleEvent(event);
    }
    this.#isStuck = turn.isWaiting;
    this.isWaiting = turn.isWaiting && replies.isEmpty && !calls.pause && !this.tasks.work();
    if (!turn.outcome) return undefined;

    const { value = null, error, peakBytes } = turn.outcome;
    const usage = { steps: turn.outcome.steps, peakBytes, ms: performance.now() - this.#startedAt };
    const result = { ok: !error, value, output: this.#output, audit: calls.audit, usage, error } as Result;
    if (error?.kind === "paused") Object.assign(result, { pending: calls.pause?.call, waiting: calls.pause?.waiting });
    return this.#labelled(result);
  }

  /** Before a pause for approval, the other fibers go on for a while, so that a person gets their questions too. */
  #mayAskMore({ outcome }: PendingCall): boolean {
    return outcome !== "unknown" && !(this.#isStuck && this.replies.isEmpty) && this.#turnsBeforePause-- > 0;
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
    this.replies.recorder = undefined;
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

  /** The journal for the run's result: if one was asked for, or the run can't go on without it. */
  journalFor({ pending }: Result): Journal | undefined {
    return this.recorder && (pending ?? this.settings.givesJournal) ? { ...this.recorder.snapshot() } : undefined;
  }

  /** Also adds the globals to `message`, since a resumed run must have them in their recorded order. */
  #startRecording(source: string, message: ByteWriter): void {
    const { settings, replies } = this;
    const inputs = { source, globals: snapshotOf(settings.globals, message.limit) };
    const { recorder, globals } = startRecording(this.#engine, settings, this.calls.runId, inputs);
    this.recorder = replies.recorder = recorder;
    recorder.hidesArguments = settings.hasLabels;
    writeGlobals(message, settings.globals && (globals as Map<string, unknown> | undefined));
    if (!globals)
      replies.stop(
        "journalMismatch",
        explainMismatch("the journal is for another source or `globals`", settings.journal),
      );
    recorder.whenLive(() => this.clock.continueFrom(recorder.lastClockMs));
    for (const news of recorder.unasked) replies.replay(news);
  }

  #lastMesh(): LivingMesh | undefined {
    try {
      return readLivingMesh(this.#engine.receive(this.#handle.livingMesh()));
    } catch (thrown) {
      if (thrown instanceof EngineFailure) return undefined;
      throw thrown;
    }
  }

  /** Handles a turn of a run that has a journal. False if the run no longer matches it, and so is being stopped. */
  #follow({ events, resumptions, isWaiting, outcome }: Turn, recorder: Recorder): boolean {
    recorder.resumptions = resumptions;
    try {
      const hitLimit = outcome?.error?.kind === "limit";
      // The limit may be why the last call was refused, and with more room a replay would make that call.
      const last = events.at(-1);
      const cutShort = hitLimit && last?.type === "call" && last.refusal !== undefined ? last : undefined;
      for (const event of events) this.#handleEvent(event, event !== cutShort);
      const wasCutShort = this.replies.isStopping || hitLimit;
      if (recorder.isReplaying && (outcome ?? (isWaiting && this.replies.isEmpty)) && !wasCutShort)
        throw new JournalMismatch(recorder.unreached + causeOf(outcome?.error));
    } catch (thrown) {
      if (!(thrown instanceof JournalMismatch)) throw thrown;
      this.replies.stop("journalMismatch", explainMismatch(thrown.message, this.settings.journal));
      return (this.isWaiting = false);
    }
    recorder.goLiveIfDue();
    if (outcome && !this.replies.isStopping && outcome.error?.kind !== "limit") recorder.noteEnd();
    return true;
  }

  #handleEvent(event: Event, isJournaled = false): void {
    switch (event.type) {
      case "output":
        if (this.settings.capture) this.#output += event.text;
        this.settings.output?.(event.text);
        break;
      case "call":
        this.calls.handle(event, isJournaled);
        break;
      case "reveal":
        this.calls.labels?.add(this.calls.labels.ofSeals(event.seals));
        break;
      case "load": {
        const loader = loaderFor(this.settings, this.calls.labels?.current());
        this.#request("load", event.id, event.path, () => {
          load(event, loader, this.#engine, this.replies);
        });
        break;
      }
      case "clock":
        this.#request("clock", event.id, null, () => {
          this.clock.answer(event.id);
        });
        break;
      case "task":
        if (this.#request("task", event.id, event.name, () => this.tasks.start(event))) this.tasks.expect(event.id);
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

  /** Answers from the journal if it can. Otherwise it calls `serve`, and returns whether it has put that off. */
  #request(to: Answer["to"], id: number, about: unknown, serve: () => void): boolean {
    const { recorder } = this.replies;
    const answer = recorder?.meet(to, id, about).answer;
    if (answer) this.replies.replay(answer);
    else if (recorder) recorder.whenLive(serve);
    else serve();
    return recorder !== undefined && !answer;
  }
}
