// LC's rules, which are in the second WebAssembly binary.
import type { FlowHandle, MainModule } from "#tools";
import {
  writeLaunch,
  writeModuleToCheck,
  writeReply,
  writeStoredEvidence,
} from "../../engine/tools-messages.generated.js";
import { encode } from "../../engine/bytes.js";
import { loadTools } from "../../engine/tools-binary.js";
import { MAX_FILE_BYTES } from "./files.js";
import type {
  Diagnostic,
  Evaluator,
  Generation,
  LiveEvent,
  ModelInfo,
  RunEvent,
  RunRecord,
  Sources,
  Status,
} from "./types.js";

/** Enough of a source for the core to refuse one that is too large, CRLF or not. */
const BEYOND_ANY_FILE = 2 * MAX_FILE_BYTES + 4;

const STATUSES: readonly Status[] = ["Pass", "Fail", "Unknown"];

export type Request =
  | { type: "list" | "checkpoint" }
  | { type: "load" | "myxoGuide"; model: string }
  | { type: "read"; path: string; maxBytes: number }
  | {
      type: "generate";
      model: string;
      system: string;
      user: string;
      maxTokens: number;
      temperature: number;
      wantsJson?: true;
      grammar?: string;
    }
  | { type: "findPart"; path: string; text: string; failure: string }
  | { type: "fitReply"; path: string; reply: string; text: string; failure: string }
  | { type: "placeFunction"; path: string; text: string; name: string; reply: string }
  | { type: "checkExamples"; path: string; text: string; name: string; examples: string[] }
  | { type: "gate"; group: string; id: string };

export interface Reply {
  error?: string;
  text?: string;
  models?: ModelInfo[];
  contextSize?: number;
  truncated?: boolean;
  status?: Status;
  passed?: number;
  total?: number;
  answer?: { text: string; onlyBlock: string | undefined; hasFence: boolean; isAfterReasoning: boolean };
  isModelUnavailable?: boolean;
  /** Only for the record. */
  usage?: Generation["usage"];
}

const NO_ANSWER = { text: "", onlyBlock: undefined, hasFence: false, isAfterReasoning: false };

/** `baseline` has only the files that existed. */
export interface FlowState extends Pick<
  RunRecord,
  "checkout" | "baseline" | "files" | "outcome" | "reason" | "evidence"
> {
  artifacts: string[];
}

const bounded = ({ spec, flow, tests }: Sources): Sources => ({
  spec: spec.slice(0, BEYOND_ANY_FILE),
  flow: flow.slice(0, BEYOND_ANY_FILE),
  tests,
});

const rowsOf = (evaluators: readonly Evaluator[]) =>
  evaluators.map(({ group, id, version, testSuffix = "" }) => ({ group, id, version, testSuffix }));

/** Anything but the three statuses counts as Unknown. */
const knownStatus = (status: Status | undefined): Status => STATUSES.find((known) => known === status) ?? "Unknown";

const countOf = (given: number): number => (Number.isInteger(given) && given > 0 ? Math.min(given, 2 ** 31) : 0);

export class Flow {
  readonly #handle: FlowHandle;

  constructor(handle: FlowHandle) {
    this.#handle = handle;
  }

  get timeLimitMs(): number {
    return this.#handle.timeLimitMs();
  }

  /** With no request, the run has ended. The events lack their `ms`. */
  advance(): { events: (RunEvent | LiveEvent)[]; request?: Request } {
    return JSON.parse(this.#handle.advance()) as ReturnType<Flow["advance"]>;
  }

  reply({ error, text, models = [], contextSize = 0, truncated = false, status, ...more }: Reply): void {
    const { answer = NO_ANSWER, isModelUnavailable = false, passed = 0, total = 0 } = more;
    const sized = models.map(({ id, displayName, providerId, sizeBytes }) => ({
      id,
      displayName,
      providerId,
      sizeBytes: Number.isFinite(sizeBytes) ? sizeBytes : 0,
    }));
    this.#handle.reply(
      encode(writeReply, {
        error,
        text,
        models: sized,
        contextSize,
        truncated,
        status: knownStatus(status),
        passed: countOf(passed),
        total: countOf(total),
        answer,
        isModelUnavailable,
      }),
    );
  }

  stop(why: "cancelled" | "timeout"): void {
    this.#handle.stop(why === "cancelled");
  }

  state(): FlowState {
    return JSON.parse(this.#handle.state()) as FlowState;
  }

  dispose(): void {
    this.#handle.delete();
  }
}

/** Each `...Problem` says what is wrong, or gives undefined. */
export class Core {
  readonly #bindings: MainModule;

  constructor(bindings: MainModule) {
    this.#bindings = bindings;
  }

  readonly pathProblem = (path: string): string | undefined => this.#bindings.pathProblem(path) || undefined;

  readonly moduleNameProblem = (name: string): string | undefined =>
    this.#bindings.moduleNameProblem(name) || undefined;

  /** A contract or a flow under another name. */
  readonly renamed = (text: string, name: string): string => {
    // The core drops a byte-order mark and carriage returns.
    const plain = this.#bindings.renamed(text, name);
    return (
      (text.startsWith("\uFEFF") ? "\uFEFF" : "") + (text.includes("\r\n") ? plain.replaceAll("\n", "\r\n") : plain)
    );
  };

  readonly evaluatingFlow = (spec: string, checkout: string): string => this.#bindings.evaluatingFlow(spec, checkout);

  readonly tamperingProblem = (artifact: string, tests: string): string | undefined =>
    this.#bindings.tamperingProblem(artifact, tests) || undefined;

  /** The agents at a Myxo file's top level. */
  readonly agentsIn = (text: string): { name: string; text: string }[] =>
    JSON.parse(this.#bindings.agentsIn(text)) as { name: string; text: string }[];

  readonly withAgentsExposed = (path: string, text: string, tests: string): string =>
    this.#bindings.withAgentsExposed(path, text, tests);

  /** The same Myxo file, in which each statement inside an agent first emits "@" and its line. */
  readonly tracing = (text: string): string => this.#bindings.tracing(text);

  /** By line of a Myxo test file, the call that it tests, where that is only a name and plain data. */
  readonly testedCalls = (tests: string): Partial<Record<number, string>> =>
    JSON.parse(this.#bindings.testedCalls(tests)) as Record<number, string>;

  /** `evaluators` must be all of them, the built-in ones included. */
  readonly evidenceProblem = (
    { evidence, sources, files }: RunRecord,
    evaluators: readonly Evaluator[],
  ): string | undefined => {
    if (!evidence) return "it has no fresh evidence";
    const bytes = encode(writeStoredEvidence, {
      ...evidence,
      status: knownStatus(evidence.status),
      testsHash: evidence.testsHash ?? "",
      sources: bounded(sources),
      files,
      evaluators: rowsOf(evaluators),
    });
    return this.#bindings.evidenceProblem(bytes) || undefined;
  };

  check(sources: Sources, name: string | undefined, evaluators: readonly Evaluator[]): Diagnostic[] {
    const bytes = encode(writeModuleToCheck, { sources: bounded(sources), name, evaluators: rowsOf(evaluators) });
    const byFile = JSON.parse(this.#bindings.checkModule(bytes)) as Diagnostic[][];
    return byFile.flatMap((found) => found.sort((a, b) => a.line - b.line || a.column - b.column));
  }

  start(id: string, module: string, sources: Sources, evaluators: readonly Evaluator[]): Flow {
    const bytes = encode(writeLaunch, {
      id,
      modulePath: module,
      sources: bounded(sources),
      evaluators: rowsOf(evaluators),
    });
    return new Flow(new this.#bindings.FlowHandle(bytes));
  }
}

export const loadCore = async (): Promise<Core> => new Core(await loadTools());
