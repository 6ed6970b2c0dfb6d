// One project's modules and runs, as a page or a command shows them. It has no UI, and tells `onChange` when to redraw.
import { messageOf } from "../../base/errors.js";
import { runFlow } from "../flow/run-flow.js";
import type {
  Evaluator,
  LiveEvent,
  Models,
  Project,
  RunEvent,
  RunOutcome,
  RunRecord,
  Sources,
} from "../language/types.js";
import { applyRun } from "./apply.js";
import { discover } from "./discovery.js";
import { ProjectError } from "../flow/errors.js";
import { loadHidden, loadRuns, removeRun, saveHidden, saveRun } from "./history.js";
import { loadCore } from "../language/core.js";
import { deleteModuleFiles, nameOf, renameModuleFiles } from "./module-files.js";
import { withLock } from "./lock.js";
import { isError, type ProjectModule, readModule } from "./modules.js";
import { createModule, type ModulePlan, type NewModule } from "./new-module.js";
import { newRecord } from "../flow/records.js";
import { Slots } from "./slots.js";

const MAX_RUNNING = 2;

export interface WorkspaceOptions {
  project: Project;
  /** Where history and settings go, under `.myxo/`. By default the project itself. */
  storage?: Project;
  models?: Models;
  /** Besides the built-in ones. */
  evaluators?: readonly Evaluator[];
  onChange?: () => void;
  onEvent?: (runId: string, event: RunEvent | LiveEvent) => void;
}

export interface WorkspaceRun {
  state: "Queued" | "Running" | RunOutcome;
  /** While the run is active, its latest checkpoint. */
  record: RunRecord;
}

export interface StartedRun {
  id: string;
  /** Never rejects: a run that breaks is Blocked. */
  finished: Promise<RunRecord>;
}

export class Workspace {
  readonly #options: WorkspaceOptions;
  readonly #storage: Project;
  readonly #slots = new Slots(MAX_RUNNING);
  readonly #runs = new Map<string, WorkspaceRun>();
  /** By id, the runs that are queued or running. */
  readonly #active = new Map<string, AbortController>();
  /** The runs whose latest record is only in memory. */
  readonly #unsaved = new Set<string>();
  #modules: ProjectModule[] = [];
  #folders: string[] = [];
  #hidden = new Set<string>();
  #problems: string[] = [];

  /** It is empty until the first `refresh`. */
  constructor(options: WorkspaceOptions) {
    this.#options = options;
    this.#storage = options.storage ?? options.project;
  }

  get modules(): ProjectModule[] {
    return this.#modules.filter(({ path }) => !this.#hidden.has(path));
  }

  get hiddenModules(): ProjectModule[] {
    return this.#modules.filter(({ path }) => this.#hidden.has(path));
  }

  /** The folders that are searched for modules. */
  get folders(): readonly string[] {
    return this.#folders;
  }

  /** What storage could not read or write, from the last `refresh` on. */
  get problems(): readonly string[] {
    return this.#problems;
  }

  /** The runs of one module, or of all, newest first. */
  history(module?: string): WorkspaceRun[] {
    return [...this.#runs.values()]
      .filter(({ record }) => module === undefined || record.module === module)
      .reverse()
      .sort((a, b) => b.record.startedAt - a.record.startedAt);
  }

  run(id: string): WorkspaceRun {
    const run = this.#runs.get(id);
    if (!run) throw new ProjectError("unknown-run", `this project has no run ${JSON.stringify(id)}`);
    return run;
  }

  /** Reads the modules and the history again, to see what was changed outside. */
  async refresh(): Promise<void> {
    const { project, evaluators } = this.#options;
    const { modules, folders } = await discover(project);
    this.#modules = await Promise.all(modules.map((path) => readModule(project, path, evaluators)));
    this.#folders = folders;
    await this.refreshHistory();
  }

  /** The part of `refresh` that needs no search of the project. */
  async refreshHistory(): Promise<void> {
    const settled = new Map([...this.#runs].filter(([id]) => !this.#active.has(id) && !this.#unsaved.has(id)));
    const { records, problems } = await loadRuns(this.#storage);
    this.#hidden = await loadHidden(this.#storage).catch((thrown: unknown) => {
      problems.push(messageOf(thrown));
      return new Set<string>();
    });
    // Storage has the truth of a run that had ended, been saved, and not changed here since the reading began.
    for (const [id, run] of settled) if (this.#runs.get(id) === run) this.#runs.delete(id);
    for (const record of records) {
      if (!this.#runs.has(record.id)) this.#runs.set(record.id, { state: record.outcome, record });
    }
    this.#problems = problems;
    this.#options.onChange?.();
  }

  /** Takes a module off the list. Its files and its history stay. */
  hide(module: string): Promise<void> {
    return this.#changeHidden((hidden) => hidden.add(module));
  }

  restore(module: string): Promise<void> {
    return this.#changeHidden((hidden) => hidden.delete(module));
  }

  async createModule(request: NewModule): Promise<ModulePlan> {
    const plan = await createModule(this.#options.project, request);
    await this.refresh();
    return plan;
  }

  /** Renames its files and the name that they declare, and gives its new path. Its history follows it. */
  async renameModule(module: string, name: string): Promise<string> {
    const runs = this.#endedRunsOf(module);
    const renamed = await renameModuleFiles(this.#options.project, module, name, this.#options.evaluators);
    for (const { state, record } of runs) {
      const moved = { ...record, module: renamed };
      await this.#save(moved);
      this.#show(state, moved);
    }
    await this.refresh();
    return renamed;
  }

  /** Deletes its contract, flow, tests and runs. The files that were applied stay. */
  async deleteModule(module: string): Promise<void> {
    const runs = this.#endedRunsOf(module);
    await deleteModuleFiles(this.#options.project, module, this.#options.evaluators);
    for (const { record } of runs) await this.deleteRun(record.id);
    await this.refresh();
  }

  async deleteRun(id: string): Promise<void> {
    this.#requireEnded(this.run(id));
    await removeRun(this.#storage, id);
    this.#runs.delete(id);
    this.#options.onChange?.();
  }

  /** Freezes the module's files as they are now, however long the run then waits for its turn. */
  async start(module: string): Promise<StartedRun> {
    const { sources, diagnostics } = await readModule(this.#options.project, module, this.#options.evaluators);
    if (!sources || diagnostics.some(isError)) {
      throw new ProjectError("invalid-module", `${module} has errors, so it can't be run`, { diagnostics });
    }
    return this.#launch(module, sources);
  }

  /** Starts a new run from an old one's sources, with the project's present files as its baseline. */
  async restart(id: string): Promise<StartedRun> {
    const { state, record } = this.run(id);
    if (this.#active.has(id) || state === "Accepted") {
      throw new ProjectError("not-restartable", `run ${id} is ${state}; only one that ended unaccepted can restart`);
    }
    // The module may have been renamed since.
    const { renamed } = await loadCore();
    const named = (text: string): string => renamed(text, nameOf(record.module));
    const { spec, flow, tests } = record.sources;
    return this.#launch(record.module, { spec: named(spec), flow: named(flow), tests });
  }

  /** Does nothing to a run that has ended. */
  cancel(id: string): void {
    this.#active.get(id)?.abort();
  }

  /** Gives the paths written. */
  async apply(id: string): Promise<string[]> {
    const { state, record } = this.run(id);
    if (this.#active.has(id)) throw new ProjectError("not-accepted", `run ${id} is still ${state}`);
    const written = await applyRun(this.#options.project, record, this.#options);
    const applied = { ...record, appliedAt: Date.now() };
    await this.#save(applied);
    this.#show(state, applied);
    return written;
  }

  #requireEnded({ state, record }: WorkspaceRun): void {
    if (!this.#active.has(record.id)) return;
    throw new ProjectError("still-running", `run ${record.id} is still ${state}; cancel it first`);
  }

  #endedRunsOf(module: string): WorkspaceRun[] {
    const runs = this.history(module);
    for (const run of runs) this.#requireEnded(run);
    return runs;
  }

  async #changeHidden(change: (hidden: Set<string>) => void): Promise<void> {
    await withLock(this.#storage, async () => {
      const hidden = await loadHidden(this.#storage);
      change(hidden);
      await saveHidden(this.#storage, hidden);
      this.#hidden = hidden;
    });
    this.#options.onChange?.();
  }

  async #launch(module: string, sources: Sources): Promise<StartedRun> {
    const id = crypto.randomUUID();
    const record = newRecord({ id, project: this.#options.project.id, module, sources });
    await saveRun(this.#storage, record);
    const controller = new AbortController();
    this.#active.set(id, controller);
    this.#show("Queued", record);
    return { id, finished: this.#carryOut(record, controller.signal) };
  }

  async #carryOut(queued: RunRecord, signal: AbortSignal): Promise<RunRecord> {
    const record = await this.#slots
      .use(() => this.#execute(queued, signal), signal)
      .catch((thrown: unknown): RunRecord => {
        const latest = this.run(queued.id).record;
        return signal.aborted
          ? { ...latest, outcome: "Cancelled" }
          : { ...latest, outcome: "Blocked", reason: messageOf(thrown) };
      });
    await this.#save(record);
    this.#active.delete(record.id);
    this.#show(record.outcome, record);
    return record;
  }

  #execute(queued: RunRecord, signal: AbortSignal): Promise<RunRecord> {
    const { project, models, evaluators, onEvent } = this.#options;
    const { id, module, sources } = queued;
    this.#show("Running", queued);
    return runFlow({
      project,
      module,
      sources,
      id,
      models,
      evaluators,
      signal,
      onEvent: (event) => onEvent?.(id, event),
      onCheckpoint: async (record) => {
        await this.#save(record);
        this.#show("Running", record);
      },
    });
  }

  /** A full disk must not lose a result that is still in memory, so a failure is only noted. */
  async #save(record: RunRecord): Promise<void> {
    try {
      await saveRun(this.#storage, record);
      this.#unsaved.delete(record.id);
    } catch (thrown) {
      this.#unsaved.add(record.id);
      const problem = `run ${record.id} could not be saved: ${messageOf(thrown)}`;
      if (!this.#problems.includes(problem)) this.#problems.push(problem);
    }
  }

  #show(state: WorkspaceRun["state"], record: RunRecord): void {
    this.#runs.set(record.id, { state, record });
    this.#options.onChange?.();
  }
}
