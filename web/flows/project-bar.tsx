// Chooses a project, and adds, exports and removes projects.
import { exportZip } from "myxo-wasm/lc/browser";
import { useState } from "preact/hooks";
import { download } from "../components/download";
import { FileButton } from "../components/file-button";
import { Problem, useAttempt } from "../components/problem";
import { SmallButton } from "../components/small-button";
import { goTo } from "./address";
import { NewProjectDialog } from "./new-project-dialog";
import { openProject } from "./open-project";
import { importProject, pickFolder, shelf, type ShelfEntry } from "./shelf";

async function exportProject({ project, name }: ShelfEntry): Promise<void> {
  download(`${name}.zip`, new Uint8Array(await exportZip(project)), "application/zip");
}

async function importAndShow(file: File): Promise<void> {
  const { id, skipped } = await importProject(file);
  goTo(id);
  if (skipped.length === 0) return;
  const more = skipped.length > 3 ? `; and ${skipped.length - 3} more` : "";
  throw new Error(`The zip was imported without some files: ${skipped.slice(0, 3).join("; ")}${more}.`);
}

async function openFolder(): Promise<void> {
  const id = await pickFolder();
  if (id !== undefined) goTo(id);
}

async function remove(entry: ShelfEntry): Promise<void> {
  if (!entry.folder && !confirm(`Delete ${entry.name}, with its files and its runs? This can't be undone.`)) return;
  await openProject(entry).remove();
  const [first] = shelf.value ?? [];
  if (first) goTo(first.project.id);
}

export function ProjectBar({ entry }: { entry: ShelfEntry | undefined }) {
  const { problem, attempt } = useAttempt();
  const [isCreating, setCreating] = useState(false);
  return (
    <header class="project-bar">
      <h1>Flows</h1>
      <label>
        <span class="muted">Project</span>
        <select value={entry?.project.id ?? ""} onChange={(event) => goTo(event.currentTarget.value)}>
          {shelf.value?.map(({ project, name, folder }) => (
            <option key={project.id} value={project.id}>
              {folder ? `${name} (folder)` : name}
            </option>
          ))}
        </select>
      </label>
      <div class="row">
        <SmallButton onClick={() => setCreating(true)}>New project</SmallButton>
        {window.showDirectoryPicker && <SmallButton onClick={() => attempt(openFolder)}>Open folder</SmallButton>}
        <FileButton
          class="small"
          label="Import zip"
          accept=".zip"
          onFile={(file) => attempt(() => importAndShow(file))}
        />
        {entry && !entry.folder && (
          <SmallButton onClick={() => attempt(() => exportProject(entry))}>Export zip</SmallButton>
        )}
        {entry && (
          <SmallButton onClick={() => attempt(() => remove(entry))}>
            {entry.folder ? "Close folder" : "Delete project"}
          </SmallButton>
        )}
      </div>
      <Problem text={problem} />
      {isCreating && <NewProjectDialog onClose={() => setCreating(false)} />}
    </header>
  );
}
