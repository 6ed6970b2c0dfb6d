// The latest run as component state, and the controls that start, stop and clear it.
import { type Signal, signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { tabSignal } from "../components/stored";
import type { ApprovalRequest, Report } from "../../worker/playground/protocol";
import { grantedOf, runOptionsOf, type Capability, type Host } from "./host";
import { Runner, type Ending } from "./runner";

/** In pixels. */
const ROOM_FOR_RESULTS = 220;

export interface RunRequest {
  source: string;
  host: Host;
  /** By default, the demo capabilities. */
  capabilities?: readonly Capability[];
  /** The files that the script may weave, by name. */
  modules?: Record<string, string>;
  /** Runs the `test` blocks too, with types enforced. */
  tests?: boolean;
  /** One of `modules`, to run in place of `source`. */
  file?: string;
  /** Which of its page's scripts this is, such as a lesson. */
  owner?: string;
}

export interface Run {
  id: number;
  /** What ran. An error's position means nothing in any other text. */
  request: RunRequest;
  output: string;
  /** The calls that wait for `decide`, oldest first. */
  approvals: ApprovalRequest[];
  /** Absent while the script runs. */
  ending?: Ending;
}

export type Decide = (call: ApprovalRequest, approved: boolean) => void;

export function reportOf(run: Run | undefined): Report | undefined {
  return run?.ending?.type === "finished" ? run.ending.report : undefined;
}

type Inputs = Pick<RunRequest, "source" | "host" | "modules">;

/** Whether the run's results are of a script, or under settings, other than these. */
export function isOutdated({ request }: Run, now: Inputs): boolean {
  const textOf = ({ source, host, modules = {} }: Inputs) => JSON.stringify([source, host, modules]);
  return textOf(request) !== textOf(now);
}

/** One place's runs. It outlives the page that shows it, so a run goes on while the visitor looks at another. */
export class RunSession {
  readonly run: Signal<Run | undefined>;
  readonly running = signal(false);
  readonly #runner = new Runner();
  /** The last run that ended, for after a reload. */
  readonly #kept: Signal<Run | undefined>;
  #viewers = 0;

  constructor(name?: string) {
    this.#kept = name === undefined ? signal<Run>() : tabSignal<Run | undefined>(`myxo.run.${name}`, undefined);
    this.run = signal(this.#kept.peek());
  }

  /** Does nothing while a script runs. */
  readonly start = (request: RunRequest): void => {
    if (!this.#runner.busy) void this.#run(request);
  };

  readonly stop = (): void => this.#runner.stop();

  /** Stops the run, if it is going, and forgets it. */
  readonly clear = (): void => {
    this.stop();
    this.run.value = this.#kept.value = undefined;
  };

  readonly decide: Decide = ({ id }, approved) => {
    this.#runner.decide(id, approved);
    this.#update(({ approvals }) => ({ approvals: approvals.filter((call) => call.id !== id) }));
  };

  /** Until the function that it gives is called. The worker is kept only while it is watched or at work. */
  watch(eager: boolean): () => void {
    this.#viewers++;
    if (eager) this.#runner.warmUp();
    return () => {
      this.#viewers--;
      this.#release();
    };
  }

  #release(): void {
    if (this.#viewers === 0 && !this.#runner.busy) this.#runner.dispose();
  }

  #update(change: (shown: Run) => Partial<Run>): void {
    const shown = this.run.peek();
    this.run.value = shown && { ...shown, ...change(shown) };
  }

  async #run(request: RunRequest): Promise<void> {
    const { host, capabilities, modules, tests, file } = request;
    const source = (file === undefined ? undefined : modules?.[file]) ?? request.source;
    const options = { ...runOptionsOf(host, capabilities), file, ...(tests && { tests, strict: true }) };
    this.#kept.value = undefined;
    this.run.value = { id: Math.random(), request, output: "", approvals: [] };
    this.running.value = true;
    const ending = await this.#runner.run(
      { source, modules, options },
      {
        capabilities: grantedOf(host, capabilities),
        onOutput: (text) => this.#update(({ output }) => ({ output: output + text })),
        onApproval: (call) => this.#update(({ approvals }) => ({ approvals: [...approvals, call] })),
      },
    );
    this.#update(() => ({ ending, approvals: [] }));
    this.#kept.value = this.run.peek();
    this.running.value = false;
    this.#release();
  }
}

/** The worker starts with the first run, or if `eager` at once, so that the engine loads while the user reads. */
export function useRun(session: RunSession, { eager = false } = {}) {
  useEffect(() => session.watch(eager), [session, eager]);
  const { run, running, start, stop, clear, decide } = session;
  return { run: run.value, running: running.value, start, stop, clear, decide };
}

/** On a narrow screen the results lie below the script, so they come into view as a run starts, asks and ends. */
export function useResultsInView(run: Run | undefined) {
  const results = useRef<HTMLDivElement>(null);
  const earlier = useRef(run?.ending && run.id);
  useLayoutEffect(() => {
    const top = results.current?.getBoundingClientRect().top ?? 0;
    if (run && run.id !== earlier.current && (top < 0 || top > innerHeight - ROOM_FOR_RESULTS))
      results.current?.scrollIntoView();
  }, [run?.id, run?.approvals[0]?.id, run?.ending]);
  return results;
}
