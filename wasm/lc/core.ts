// LC's rules, which are in the second WebAssembly binary. bindings/tools/lc.cpp is the other end of these messages.
import type { FlowHandle, MainModule } from "#tools";
import { ByteWriter } from "../bytes.js";
import { loadTools } from "../tools-binary.js";
import { MAX_FILE_BYTES } from "./projects/files.js";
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
  | { type: "list" | "myxoGuide" | "checkpoint" }
  | { type: "load"; model: string }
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
  | { type: "gate"; group: string; id: string };

export interface Reply {
  error?: string;
  text?: string;
  models?: ModelInfo[];
  contextSize?: number;
  truncated?: boolean;
  status?: Status;
  /** Only for the record. */
  usage?: Generation["usage"];
}

/** `baseline` has only the files that existed. */
export interface FlowState extends Pick<
  RunRecord,
  "checkout" | "baseline" | "files" | "outcome" | "reason" | "evidence"
> {
  artifacts: string[];
}

function message(write: (out: ByteWriter) => void): Uint8Array {
  const out = new ByteWriter();
  write(out);
  return out.bytes;
}

function writeOptional(out: ByteWriter, text: string | undefined): void {
  out.flag(text !== undefined);
  if (text !== undefined) out.text(text);
}

function writeRows(out: ByteWriter, rows: string[][]): void {
  out.u32(rows.length);
  for (const text of rows.flat()) out.text(text);
}

function writeSources(out: ByteWriter, { spec, flow, tests }: Sources): void {
  for (const source of [spec, flow]) out.text(source.slice(0, BEYOND_ANY_FILE));
  writeRows(out, Object.entries(tests));
}

function writeEvaluators(out: ByteWriter, evaluators: readonly Evaluator[]): void {
  writeRows(
    out,
    evaluators.map(({ group, id, version, testSuffix = "" }) => [group, id, version, testSuffix]),
  );
}

/** Anything but the three statuses counts as Unknown. */
function writeStatus(out: ByteWriter, status: Status | undefined): void {
  out.u8(STATUSES.indexOf(STATUSES.find((known) => known === status) ?? "Unknown"));
}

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

  reply({ error, text, models = [], contextSize = 0, truncated = false, status }: Reply): void {
    const bytes = message((out) => {
      writeOptional(out, error);
      writeOptional(out, text);
      out.u32(models.length);
      for (const { id, displayName, providerId, sizeBytes } of models) {
        for (const name of [id, displayName, providerId]) out.text(name);
        out.f64(Number.isFinite(sizeBytes) ? sizeBytes : 0);
      }
      out.f64(contextSize);
      out.flag(truncated);
      writeStatus(out, status);
    });
    this.#handle.reply(bytes);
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

  readonly tamperingProblem = (artifact: string, tests: string): string | undefined =>
    this.#bindings.tamperingProblem(artifact, tests) || undefined;

  /** By line of a Myxo test file, the call that it tests, where that is only a name and plain data. */
  readonly testedCalls = (tests: string): Partial<Record<number, string>> =>
    JSON.parse(this.#bindings.testedCalls(tests)) as Record<number, string>;

  /** `evaluators` must be all of them, the built-in ones included. */
  readonly evidenceProblem = (
    { evidence, sources, files }: RunRecord,
    evaluators: readonly Evaluator[],
  ): string | undefined => {
    if (!evidence) return "it has no fresh evidence";
    const bytes = message((out) => {
      writeStatus(out, evidence.status);
      for (const part of [
        evidence.candidateHash,
        evidence.specHash,
        evidence.testsHash ?? "",
        evidence.evaluatorVersion,
      ])
        out.text(part);
      writeSources(out, sources);
      writeRows(out, Object.entries(files));
      writeEvaluators(out, evaluators);
    });
    return this.#bindings.evidenceProblem(bytes) || undefined;
  };

  check(sources: Sources, name: string | undefined, evaluators: readonly Evaluator[]): Diagnostic[] {
    const bytes = message((out) => {
      writeSources(out, sources);
      writeOptional(out, name);
      writeEvaluators(out, evaluators);
    });
    const byFile = JSON.parse(this.#bindings.checkModule(bytes)) as Diagnostic[][];
    return byFile.flatMap((found) => found.sort((a, b) => a.line - b.line || a.column - b.column));
  }

  start(id: string, module: string, sources: Sources, evaluators: readonly Evaluator[]): Flow {
    const bytes = message((out) => {
      out.text(id);
      out.text(module);
      writeSources(out, sources);
      writeEvaluators(out, evaluators);
    });
    return new Flow(new this.#bindings.FlowHandle(bytes));
  }
}

export const loadCore = async (): Promise<Core> => new Core(await loadTools());
