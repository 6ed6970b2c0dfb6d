// The entry point "myxo-wasm/lc/node": a project in a folder on disk. No path is followed through a symlink.
import { randomUUID } from "node:crypto";
import type { Stats } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import type { FolderEntry } from "../language/types.js";
import { ProjectError } from "../flow/errors.js";
import { checkSize, decodeText, segmentsOf } from "../language/files.js";
import type { SharedProject } from "./lock.js";

const LOCK_FILE = ".myxo.lock";

function undefinedIfAbsent(error: unknown): undefined {
  if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
}

/** The project's `id` is the folder's real path, so the folder itself may be reached through a symlink. */
export async function folderProject(folder: string): Promise<SharedProject> {
  const root = await fs.realpath(folder).catch(undefinedIfAbsent);
  if (root === undefined || !(await fs.stat(root)).isDirectory()) throw new Error(`${folder} is not a folder`);

  /** Checks each step down from the root. `found` is undefined if nothing is there yet. */
  const locate = async (relative: string, kind: "file" | "folder"): Promise<{ place: string; found?: Stats }> => {
    if ((await fs.realpath(root)) !== root) throw new Error(`${root} has been replaced by a symlink`);
    const segments = kind === "folder" && relative === "" ? [] : segmentsOf(relative);
    const place = path.join(root, ...segments);
    let found = await fs.lstat(root);
    for (let depth = 1; depth <= segments.length; depth++) {
      const step = segments.slice(0, depth).join("/");
      const next = await fs.lstat(path.join(root, step)).catch(undefinedIfAbsent);
      if (!next) return { place };
      if (next.isSymbolicLink()) throw new Error(`${step} is a symlink, and a project's paths can't lead through one`);
      const wanted = depth === segments.length ? kind : "folder";
      if (kindOf(next) !== wanted) throw new Error(`${step} is not a ${wanted}`);
      found = next;
    }
    return { place, found };
  };

  return {
    id: root,
    exclusively: (work) => withLockFile(path.join(root, LOCK_FILE), work),
    async read(relative, maxBytes) {
      const { place, found } = await locate(relative, "file");
      if (!found) return undefined;
      checkSize(relative, found.size, maxBytes);
      const bytes = await fs.readFile(place, { flag: fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW });
      return decodeText(relative, bytes, maxBytes);
    },
    async write(relative, text) {
      const { place, found } = await locate(relative, "file");
      await fs.mkdir(path.dirname(place), { recursive: true });
      await replaceFile(place, text, found?.mode);
    },
    async remove(relative) {
      await fs.rm((await locate(relative, "file")).place, { force: true });
    },
    async list(relative) {
      const { place, found } = await locate(relative, "folder");
      const entries = found ? await fs.readdir(place, { withFileTypes: true }) : [];
      return entries.map((entry) => ({ name: entry.name, kind: kindOf(entry) }));
    },
  };
}

function kindOf(entry: Pick<Stats, "isFile" | "isDirectory">): FolderEntry["kind"] {
  if (entry.isFile()) return "file";
  return entry.isDirectory() ? "folder" : "other";
}

/** A reader sees the old text or the new, never a part. `mode` is the old file's, if there is one. */
async function replaceFile(place: string, text: string, mode: number | undefined): Promise<void> {
  const draft = path.join(path.dirname(place), `.${randomUUID()}.tmp`);
  try {
    await fs.writeFile(draft, text, { flag: "wx", flush: true });
    if (mode !== undefined) await fs.chmod(draft, mode);
    await fs.rename(draft, place);
  } finally {
    await fs.rm(draft, { force: true });
  }
}

/** Refuses rather than waits, as Git does: a lock that outlives its process means that a change may be half made. */
async function withLockFile<T>(lock: string, work: () => Promise<T>): Promise<T> {
  await fs.writeFile(lock, "", { flag: "wx" }).catch((cause: unknown) => {
    if ((cause as NodeJS.ErrnoException).code !== "EEXIST") throw cause;
    throw new ProjectError("locked", `another process is changing this project. If none is, delete ${lock}`, { cause });
  });
  try {
    return await work();
  } finally {
    await fs.rm(lock, { force: true });
  }
}
