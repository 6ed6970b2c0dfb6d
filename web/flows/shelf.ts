// The projects that this browser knows: those in its own storage, and the folders that the user has opened.
import { signal } from "@preact/signals";
import { createStore, del, entries, set } from "idb-keyval";
import type { SharedProject } from "myxo-wasm/lc";
import { deleteStoredProject, importZip, openedProject, storedProject, storedProjectNames } from "myxo-wasm/lc/browser";
import { announce, announcing, onAnnounced, SHELF } from "./other-tabs";

export interface ShelfEntry {
  project: SharedProject;
  name: string;
  /** Absent for a project in browser storage. */
  folder?: FileSystemDirectoryHandle;
}

// Chromium has these, and TypeScript's DOM types leave them out until other browsers do.
declare global {
  interface Window {
    showDirectoryPicker?: (options: typeof READ_WRITE) => Promise<FileSystemDirectoryHandle>;
  }
  interface FileSystemHandle {
    queryPermission(options: typeof READ_WRITE): Promise<PermissionState>;
    requestPermission(options: typeof READ_WRITE): Promise<PermissionState>;
  }
}

export const READ_WRITE = { mode: "readwrite" } as const;
const EXAMPLES = import.meta.glob<string>("./Synthesis/**/*", {
  base: "../../examples/lc",
  query: "?raw",
  import: "default",
  eager: true,
});
const MAX_ZIP_BYTES = 128 << 20;

/** By project id. The package remembers a folder's id for good, so one that is closed and opened again keeps its runs. */
const listedFolders = createStore("myxo-flows", "folders-v1");

export const shelf = signal<readonly ShelfEntry[]>();

/** An empty shelf gets the examples. */
export async function refreshShelf(): Promise<void> {
  await navigator.locks.request("myxo flows shelf", async () => {
    const folders = await entries<string, FileSystemDirectoryHandle>(listedFolders);
    if (folders.length === 0 && (await storedProjectNames()).length === 0) {
      await addExamples(await storedProject("Examples"));
    }
    shelf.value = await Promise.all([
      ...(await storedProjectNames()).map(async (name) => ({ project: announcing(await storedProject(name)), name })),
      ...folders.map(async ([, folder]) => ({
        project: announcing(await openedProject(folder)),
        name: folder.name,
        folder,
      })),
    ]);
  });
}

onAnnounced(SHELF, refreshShelf);

async function noteChange(): Promise<void> {
  await refreshShelf();
  announce(SHELF);
}

async function addExamples(project: SharedProject): Promise<void> {
  for (const [path, text] of Object.entries(EXAMPLES)) await project.write(path.slice("./".length), text);
}

/** Leaves nothing behind if `fill` fails. Gives the project's id. */
async function addStored(name: string, fill?: (project: SharedProject) => Promise<void>): Promise<string> {
  if ((await storedProjectNames()).includes(name)) throw new Error(`There is a project named "${name}" already.`);
  const project = await storedProject(name);
  try {
    await fill?.(project);
  } catch (thrown) {
    await deleteStoredProject(name);
    throw thrown;
  }
  // Asks the browser not to evict it. Not awaited, since Firefox asks the user.
  void navigator.storage.persist();
  await noteChange();
  return project.id;
}

export function createProject(name: string, hasExamples: boolean): Promise<string> {
  return addStored(name.trim().normalize(), hasExamples ? addExamples : undefined);
}

/** A name that storage allows and no project has, as near to the file's as can be. */
async function freeNameFor(file: File): Promise<string> {
  const words = file.name.replace(/\.zip$/i, "").normalize();
  const stem = words.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*/gu)?.join(" ") ?? "Imported";
  const short = Array.from(stem).slice(0, 56).join("").trim();
  const taken = new Set(await storedProjectNames());
  let name = short;
  for (let copy = 2; taken.has(name); copy++) name = `${short} ${copy}`;
  return name;
}

/** Makes a new project, so nothing is ever overwritten. */
export async function importProject(file: File): Promise<{ id: string; skipped: string[] }> {
  if (file.size > MAX_ZIP_BYTES) throw new Error(`${file.name} is over ${MAX_ZIP_BYTES >> 20} MiB, too big to import.`);
  let skipped: string[] = [];
  const id = await addStored(await freeNameFor(file), async (project) => {
    ({ skipped } = await importZip(project, new Uint8Array(await file.arrayBuffer())));
  });
  return { id, skipped };
}

/** Gives the project's id, or undefined if the user chose no folder. */
export async function pickFolder(): Promise<string | undefined> {
  const folder = await window.showDirectoryPicker?.(READ_WRITE).catch((thrown: unknown) => {
    if (!(thrown instanceof DOMException && thrown.name === "AbortError")) throw thrown;
  });
  if (!folder) return undefined;
  const { id } = await openedProject(folder);
  await set(id, folder, listedFolders);
  await noteChange();
  return id;
}

/** Deletes a stored project. A folder is only taken off the list. */
export async function removeProject({ project, name, folder }: ShelfEntry): Promise<void> {
  await (folder ? del(project.id, listedFolders) : deleteStoredProject(name));
  await noteChange();
}
