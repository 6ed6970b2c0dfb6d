// A project behind a browser's directory handle, which is either a folder that the user opened or browser storage.
/// <reference lib="dom.asynciterable" />
import type { FolderEntry } from "../language/types.js";
import { checkSize, decodeText, segmentsOf } from "../language/files.js";
import type { SharedProject } from "./lock.js";

type Folder = FileSystemDirectoryHandle;

function undefinedIfAbsent(error: unknown): undefined {
  if (!(error instanceof DOMException && error.name === "NotFoundError")) throw error;
}

async function descend(root: Folder, segments: string[], create = false): Promise<Folder> {
  let folder = root;
  for (const name of segments) folder = await folder.getDirectoryHandle(name, { create });
  return folder;
}

function split(path: string): { above: string[]; name: string } {
  return { above: segmentsOf(path).slice(0, -1), name: path.slice(path.lastIndexOf("/") + 1) };
}

/** The browser writes to a copy, and swaps it in on `close`. */
async function replaceFile(folder: Folder, name: string, text: string): Promise<void> {
  const existing = await folder.getFileHandle(name).catch(undefinedIfAbsent);
  const file = existing ?? (await folder.getFileHandle(name, { create: true }));
  try {
    await new Blob([text]).stream().pipeTo(await file.createWritable());
  } catch (thrown) {
    if (!existing) await folder.removeEntry(name);
    throw thrown;
  }
}

export function handleProject(root: Folder, id: string): SharedProject {
  return {
    id,
    exclusively: async (work) => await navigator.locks.request(`myxo project ${id}`, work),
    async read(path, maxBytes) {
      const { above, name } = split(path);
      const folder = await descend(root, above).catch(undefinedIfAbsent);
      const file = await (await folder?.getFileHandle(name).catch(undefinedIfAbsent))?.getFile();
      if (!file) return undefined;
      checkSize(path, file.size, maxBytes);
      return decodeText(path, new Uint8Array(await file.arrayBuffer()), maxBytes);
    },
    async write(path, text) {
      const { above, name } = split(path);
      await replaceFile(await descend(root, above, true), name, text);
    },
    async remove(path) {
      const { above, name } = split(path);
      const folder = await descend(root, above).catch(undefinedIfAbsent);
      await folder?.removeEntry(name).catch(undefinedIfAbsent);
    },
    async list(path) {
      const folder = await descend(root, path === "" ? [] : segmentsOf(path)).catch(undefinedIfAbsent);
      const entries: FolderEntry[] = [];
      for await (const { name, kind } of folder?.values() ?? []) {
        entries.push({ name, kind: kind === "file" ? "file" : "folder" });
      }
      return entries;
    },
  };
}
