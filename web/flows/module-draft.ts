// A module's files as they are being edited, and what the checker says of them.
import { signal } from "@preact/signals";
import { checkModule, type Diagnostic, type SharedProject, type Sources } from "myxo-wasm/lc";
import { FileDraft, forEditor } from "./file-draft";
import { CONTRACT, type FileKind, FLOW, TEST_KINDS } from "./file-kinds";

export interface ModuleFile extends FileKind {
  draft: FileDraft;
}

export class ModuleDraft {
  /** Undefined unless both files are there to check. */
  readonly diagnostics = signal<Diagnostic[]>();
  readonly contract: ModuleFile;
  readonly flow: ModuleFile;
  readonly #tests: ModuleFile[];
  readonly #name: string;

  constructor(project: SharedProject, path: string, name: string) {
    const fileOf = (kind: FileKind): ModuleFile => ({ ...kind, draft: new FileDraft(project, path + kind.ending) });
    this.contract = fileOf(CONTRACT);
    this.flow = fileOf(FLOW);
    this.#tests = TEST_KINDS.map(fileOf);
    this.#name = name;
  }

  /** A test file is offered once the contract names its evaluator, and made when it is first typed in. */
  get files(): ModuleFile[] {
    const isWanted = ({ evaluator = "", draft }: ModuleFile) =>
      draft.exists.value || this.contract.draft.text.value.includes(evaluator);
    return [this.contract, this.flow, ...this.#tests.filter(isWanted)];
  }

  get #testTexts(): Sources["tests"] {
    const written = this.#tests.filter(({ draft }) => draft.exists.value);
    return Object.fromEntries(written.map(({ ending, draft }) => [ending, draft.text.value]));
  }

  /** Whether the contract or the tests are other than those that a run was judged by. */
  differsFrom({ spec, tests }: Sources): boolean {
    const differs = ({ draft }: ModuleFile, frozen?: string) =>
      draft.isEditable.value && draft.text.value !== forEditor(frozen);
    return differs(this.contract, spec) || this.#tests.some((file) => differs(file, tests[file.ending]));
  }

  async sync(): Promise<void> {
    await Promise.all([this.contract, this.flow, ...this.#tests].map(({ draft }) => draft.sync()));
    await this.check();
  }

  async check(): Promise<Diagnostic[]> {
    const [spec, flow] = [this.contract.draft, this.flow.draft];
    const isWhole = spec.exists.value && flow.exists.value;
    const found = isWhole
      ? await checkModule({ spec: spec.text.value, flow: flow.text.value, tests: this.#testTexts, name: this.#name })
      : undefined;
    this.diagnostics.value = found;
    return found ?? [];
  }
}
