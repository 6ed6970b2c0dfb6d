// Moves a project's text files in and out as a zip. Hidden files, and with them run history, stay behind.
import { strToU8, type UnzipFileInfo, unzipSync, zipSync } from "fflate";
import { messageOf } from "../../base/errors.js";
import type { Project } from "../language/types.js";
import { ProjectError } from "../flow/errors.js";
import { checkSize, decodeText, joinPath, MAX_FILE_BYTES, segmentsOf } from "../language/files.js";
import { withLock } from "./lock.js";
import { type Change, writeAll } from "./transaction.js";

const MAX_FILES = 20_000;
const MAX_BYTES = 64 << 20;

const isLeftOut = (name: string): boolean => /^\.(?!\.?$)/.test(name) || ["__MACOSX", "node_modules"].includes(name);

export interface Imported {
  written: string[];
  /** Why each file that LC could not have read was left out. */
  skipped: string[];
}

export async function exportZip(project: Project): Promise<Uint8Array> {
  const files = new Map<string, Uint8Array>();
  const folders = [""];
  for (const folder of folders) {
    for (const { name, kind } of await project.list(folder)) {
      if (isLeftOut(name)) continue;
      const path = joinPath(folder, name);
      if (kind === "folder") folders.push(path);
      const text = kind === "file" ? await project.read(path, MAX_BYTES) : undefined;
      if (text !== undefined) files.set(path, strToU8(text));
    }
  }
  return zipSync(Object.fromEntries(files));
}

/** Sizes are checked before anything is inflated, and fflate gives a file no more room than it declares. */
function unpack(zip: Uint8Array, skipped: string[]): Record<string, Uint8Array> {
  let count = 0;
  let bytes = 0;
  const filter = ({ name, size, originalSize }: UnzipFileInfo): boolean => {
    if (++count > MAX_FILES) throw new Error(`it has more than ${MAX_FILES} entries`);
    if (name.endsWith("/") || name.split("/").some(isLeftOut)) return false;
    segmentsOf(name);
    try {
      checkSize(name, originalSize, MAX_FILE_BYTES);
    } catch (thrown) {
      skipped.push(messageOf(thrown));
      return false;
    }
    bytes += Math.max(size, originalSize);
    if (bytes > MAX_BYTES) throw new Error(`it holds more than ${MAX_BYTES >> 20} MiB`);
    return true;
  };
  try {
    return unzipSync(zip, { filter });
  } catch (cause) {
    throw new ProjectError("bad-zip", `this zip can't be imported: ${messageOf(cause)}`, { cause });
  }
}

/** Adds all of the zip's text files, or none if one is in the project already. */
export async function importZip(project: Project, zip: Uint8Array): Promise<Imported> {
  const skipped: string[] = [];
  const changes: Change[] = [];
  for (const [path, bytes] of Object.entries(unpack(zip, skipped))) {
    try {
      changes.push({ path, before: null, after: decodeText(path, bytes, MAX_FILE_BYTES) });
    } catch (thrown) {
      skipped.push(messageOf(thrown));
    }
  }
  return { written: await withLock(project, () => writeAll(project, changes)), skipped };
}
