// A project that has been opened in this tab: its workspace, its edits and its runs. It outlives the page that shows it,
// so a run goes on while the user looks at another project or another page.
import { signal } from "@preact/signals";
import { type Diagnostic, type ProjectModule, type StartedRun, Workspace } from "myxo-wasm/lc";
import { warnBeforeLeaving } from "../components/warn-before-leaving";
import { LiveRun } from "./live-run";
import { offeredModels } from "./model-menu";
import { ModuleDraft } from "./module-draft";
import { onAnnounced } from "./other-tabs";
import { READ_WRITE, removeProject, shelf, type ShelfEntry } from "./shelf";

const opened = new Map<string, OpenProject>();

function getOrAdd<T>(map: Map<string, T>, key: string, make: () => T): T {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
}

// Another tab may delete a project, and a new one may then take its name.
shelf.subscribe((entries) => {
  for (const id of opened.keys()) if (!entries?.some(({ project }) => project.id === id)) opened.delete(id);
});

export function openProject(entry: ShelfEntry): OpenProject {
  return getOrAdd(opened, entry.project.id, () => new OpenProject(entry));
}

export class OpenProject {
  readonly entry: ShelfEntry;
  /** A folder is "locked" on a later visit until the user lets the site in again. */
  readonly access = signal<"unread" | "locked" | "read">("unread");
  /** A new box for each change, since the workspace itself stays the same object. */
  readonly #box;
  readonly #drafts = new Map<string, ModuleDraft>();
  readonly #liveRuns = new Map<string, LiveRun>();

  constructor(entry: ShelfEntry) {
    this.entry = entry;
    const workspace: Workspace = new Workspace({
      project: entry.project,
      models: offeredModels,
      onChange: () => (this.#box.value = { workspace }),
      onEvent: (id, event) => this.liveRun(id).take(event),
    });
    this.#box = signal({ workspace });
    onAnnounced(entry.project.id, () => this.refresh());
  }

  /** A component that reads this is drawn again whenever the workspace changes. */
  get workspace(): Workspace {
    return this.#box.value.workspace;
  }

  /** Only for a run that is Queued or Running. */
  liveRun(id: string): LiveRun {
    return getOrAdd(this.#liveRuns, id, () => new LiveRun());
  }

  draftOf({ path, name }: ProjectModule): ModuleDraft {
    return getOrAdd(this.#drafts, path, () => new ModuleDraft(this.entry.project, path, name));
  }

  /** With the edits made since the last refresh. */
  diagnosticsOf(module: ProjectModule): Diagnostic[] {
    return this.draftOf(module).diagnostics.value ?? module.diagnostics;
  }

  async refresh(): Promise<void> {
    const { folder } = this.entry;
    if (folder && (await folder.queryPermission(READ_WRITE)) !== "granted") {
      this.access.value = "locked";
      return;
    }
    await Promise.all([...this.#drafts.values()].map((draft) => draft.sync()));
    await this.workspace.refresh();
    this.access.value = "read";
  }

  /** Browsers ask only in answer to a click. */
  async unlock(): Promise<void> {
    await this.entry.folder?.requestPermission(READ_WRITE);
    await this.refresh();
  }

  /** Runs what the editors show, and gives the run's id. */
  async start(module: ProjectModule): Promise<string> {
    await this.#save(module, "the module can't be run");
    return this.#follow(await this.workspace.start(module.path));
  }

  /** Against the tests that the editors show. */
  async apply(module: ProjectModule, id: string): Promise<void> {
    await this.#save(module, "the run can't be applied");
    await this.workspace.apply(id);
  }

  /** Gives its new path. */
  async renameModule(module: ProjectModule, name: string): Promise<string> {
    await this.#save(module, "the module can't be renamed");
    const path = await this.workspace.renameModule(module.path, name);
    await this.draftOf(module).sync();
    return path;
  }

  async deleteModule(module: ProjectModule): Promise<void> {
    await this.workspace.deleteModule(module.path);
    this.#drafts.delete(module.path);
  }

  async restart(id: string): Promise<string> {
    return this.#follow(await this.workspace.restart(id));
  }

  async remove(): Promise<void> {
    // A run's next checkpoint would write to a project that is gone.
    if (this.#liveRuns.size > 0) throw new Error("This project has runs under way. Cancel them first.");
    await removeProject(this.entry);
  }

  async #save(module: ProjectModule, consequence: string): Promise<void> {
    const draft = this.draftOf(module);
    await draft.sync();
    const unsaved = draft.files.find((file) => file.draft.isUnsaved.value);
    if (unsaved) throw new Error(`${unsaved.draft.path} is not saved, so ${consequence}.`);
  }

  #follow({ id, finished }: StartedRun): string {
    this.liveRun(id);
    void finished.finally(warnBeforeLeaving()).then(() => this.#liveRuns.delete(id));
    return id;
  }
}
