// Drives one run: gives the engine its turns and does what it asks. Whether to block or yield between turns is left to
// execute.ts and run.ts.
import type { RunHandle } from "#engine";
import { TooMuchData } from "./bytes.js";
import { Calls } from "./calls.js";
import { type Engine, loadedEngine } from "./engine.js";
import { messageOf } from "./errors.js";
import * as protocol from "./protocol.js";
import { largestMessageFor, Replies } from "./replies.js";
import { type Script, withHandle } from "./script.js";
import { type Mode, type Settings, settingsOf } from "./settings.js";
import type { Module, Options, Result, TestResult } from "./types.js";
import { isRecord } from "./validate.js";

/** About a third of a millisecond: short enough to stop promptly, and long enough that turns cost under 1%. */
const STEPS_PER_TURN = 25_000;

const isModule = (given: unknown): given is Module =>
  isRecord(given) && typeof given.key === "string" && typeof given.source === "string";

export class Driver {
  readonly settings: Settings;
  readonly replies: Replies;
  readonly deadline: number;
  /** Tests that have ended, and the names of those that have not. */
  readonly tests: TestResult[] = [];
  readonly openTests: string[] = [];
  /** Whether nothing can happen until a reply is added. */
  isWaiting = false;

  readonly #engine: Engine = loadedEngine();
  readonly #startedAt = performance.now();
  readonly #calls: Calls;
  readonly #handle: RunHandle;
  #output = "";

  constructor(program: string | Script, options: Options, mode: Mode) {
    const engine = this.#engine;
    this.settings = settingsOf(engine, options, mode);
    this.deadline = this.#startedAt + this.settings.timeoutMs;
    this.replies = new Replies(engine, this.settings);
    this.#calls = new Calls(this.replies);

    const message = engine.takeWriter();
    protocol.writeSettings(message, this.settings);
    const { size } = message;
    try {
      message.limit = largestMessageFor(this.settings);
      protocol.writeGlobals(message, this.settings.globals);
    } catch (thrown) {
      if (!(thrown instanceof TooMuchData)) throw thrown;
      message.size = size;
      protocol.writeGlobals(message, undefined);
      this.replies.stop(protocol.StopReason.tooMuchData);
    }
    this.#handle = withHandle(
      engine,
      program,
      options,
      (script) => new engine.bindings.RunHandle(script, engine.post(message)),
    );
    engine.returnWriter(message);
  }

  /** One turn. Returns the result once there is one. */
  advance(): Result | undefined {
    this.#stopIfDue();
    const address = this.#handle.advance(this.replies.post(), STEPS_PER_TURN, this.deadline);
    // The whole turn is read before any of the host's code runs, because that code may use the engine too.
    const { events, status, outcome } = protocol.readTurn(this.#engine.receive(address));
    for (const event of events) this.#handleEvent(event);
    this.isWaiting = status === protocol.Status.waiting && this.replies.isEmpty;
    if (!outcome) return undefined;

    const { value, error, steps, peakBytes } = outcome;
    const usage = { steps, peakBytes, ms: performance.now() - this.#startedAt };
    return { ok: !error, value, output: this.#output, audit: this.#calls.audit, usage, error } as Result;
  }

  /** However the run ended, frees it and hands over its ledger. */
  close(): void {
    this.#handle.delete();
    this.#calls.close();
    this.settings.onAudit?.(this.#calls.audit);
  }

  #stopIfDue(): boolean {
    if (this.settings.signal?.aborted) this.replies.stop(protocol.StopReason.cancelled);
    else if (performance.now() >= this.deadline) this.replies.stop(protocol.StopReason.timeout);
    return this.replies.isStopping;
  }

  #handleEvent(event: protocol.Event): void {
    switch (event.type) {
      case "output":
        if (this.settings.capture) this.#output += event.text;
        this.settings.output?.(event.text);
        break;
      case "call": {
        const capability = this.settings.capabilities.get(event.name);
        if (event.refusal === undefined && capability && !this.#stopIfDue()) this.#calls.make(event, capability);
        else this.#calls.refuse(event, event.refusal ?? "the run was stopped before the call was made");
        break;
      }
      case "load":
        this.#load(event);
        break;
      case "testBegin":
        this.openTests.push(event.name);
        break;
      case "testEnd":
        this.tests.push({ name: this.openTests.pop() ?? "", ok: !event.error, error: event.error });
        break;
    }
  }

  #load({ id, path, fromKey }: protocol.LoadEvent): void {
    const refuse = (thrown: unknown): void => {
      this.replies.add((out) => {
        protocol.writeModuleRefusal(out, id, messageOf(thrown));
      });
    };
    const accept = (given: unknown): void => {
      if (!isModule(given)) throw new TypeError("the host's loader gave no { key, source }");
      const module = { key: given.key, source: this.#engine.boundSource(given.source) };
      this.replies.add((out) => {
        protocol.writeModule(out, id, module);
      });
    };
    try {
      const given = this.settings.moduleLoader?.(path, fromKey);
      const promise = this.replies.awaitable(given);
      if (promise) promise.then(accept).catch(refuse);
      else accept(given);
    } catch (thrown) {
      refuse(thrown);
    }
  }
}
