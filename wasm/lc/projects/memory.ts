// A project kept in memory, with the same refusals as a folder on disk.
import type { FolderEntry, Project } from "../language/types.js";
import { decodeText, segmentsOf } from "../language/files.js";

/** `files` maps paths to their text, and is copied. Give an `id` to apply the runs of an earlier copy to this one. */
export function memoryProject(files: Record<string, string> = {}, id = `memory:${crypto.randomUUID()}`): Project {
  const stored = new Map<string, Uint8Array>();

  function store(path: string, text: string): void {
    segmentsOf(path);
    const clash = [...stored.keys()].find((other) => other.startsWith(`${path}/`) || path.startsWith(`${other}/`));
    if (clash !== undefined) throw new Error(`can't write ${path} beside ${clash}: a file can't also be a folder`);
    stored.set(path, new TextEncoder().encode(text));
  }

  function read(path: string, maxBytes: number): string | undefined {
    segmentsOf(path);
    if (list(path).length > 0) throw new Error(`${path} is not a file`);
    const bytes = stored.get(path);
    return bytes && decodeText(path, bytes, maxBytes);
  }

  function list(folder: string): FolderEntry[] {
    const prefix = folder === "" ? "" : `${folder}/`;
    const entries = new Map<string, FolderEntry>();
    for (const path of stored.keys()) {
      if (!path.startsWith(prefix)) continue;
      const [name = "", ...below] = path.slice(prefix.length).split("/");
      entries.set(name, { name, kind: below.length > 0 ? "folder" : "file" });
    }
    return [...entries.values()];
  }

  for (const [path, text] of Object.entries(files)) store(path, text);
  return {
    id,
    read: (path, maxBytes) => Promise.resolve().then(() => read(path, maxBytes)),
    write: (path, text) => Promise.resolve().then(() => store(path, text)),
    remove: (path) => Promise.resolve().then(() => void stored.delete(path)),
    list: (folder) => Promise.resolve(list(folder)),
  };
}
