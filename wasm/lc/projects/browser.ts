// The entry point "myxo-wasm/lc/browser": projects in a folder that the user opens, or in the browser's own storage.
import { createStore, entries, set } from "idb-keyval";
import { ProjectError } from "../flow/errors.js";
import { handleProject } from "./handle.js";
import type { SharedProject } from "./lock.js";

export { exportZip, importZip, type Imported } from "./zip.js";

const STORED_NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._-]{0,63}$/u;

/**
 * `folder` is from `showDirectoryPicker({ mode: "readwrite" })`. A page never learns a folder's path, so the handle is
 * remembered, and the same folder gets the same `id` on a later visit.
 */
export async function openedProject(folder: FileSystemDirectoryHandle): Promise<SharedProject> {
  const known = createStore("myxo-opened-folders", "handles");
  return await navigator.locks.request("myxo opened folders", async () => {
    for (const [id, handle] of await entries<string, FileSystemDirectoryHandle>(known)) {
      if (await handle.isSameEntry(folder)) return handleProject(folder, id);
    }
    const id = `opened:${crypto.randomUUID()}`;
    await set(id, folder, known);
    return handleProject(folder, id);
  });
}

async function shelf(): Promise<FileSystemDirectoryHandle> {
  return (await navigator.storage.getDirectory()).getDirectoryHandle("myxo-projects", { create: true });
}

/** Opens the project of this name in browser storage, and makes it if there is none. */
export async function storedProject(name: string): Promise<SharedProject> {
  if (!STORED_NAME.test(name)) {
    const rule = 'use up to 64 letters, digits, spaces and ".-_", starting with a letter or a digit';
    throw new ProjectError("bad-name", `a project can't be named ${JSON.stringify(name)}: ${rule}`);
  }
  return handleProject(await (await shelf()).getDirectoryHandle(name, { create: true }), `stored:${name}`);
}

export async function storedProjectNames(): Promise<string[]> {
  const names: string[] = [];
  for await (const name of (await shelf()).keys()) names.push(name);
  return names.sort();
}

/** Its history goes with it. */
export async function deleteStoredProject(name: string): Promise<void> {
  await (await shelf()).removeEntry(name, { recursive: true });
}
