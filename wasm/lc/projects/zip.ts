// Moves a project's text files and its history in and out as a zip. Other hidden files stay behind.
import { strToU8, type UnzipFileInfo, unzipSync, zipSync } from "fflate";
import { messageOf } from "../../base/errors.js";
import type { Project } from "../language/types.js";
import { ProjectError } from "../flow/errors.js";
import { checkSize, decodeText, joinPath, MAX_FILE_BYTES, segmentsOf } from "../language/files.js";
import { checkRecord } from "../flow/records.js";
import { RUNS } from "./history.js";
import { withLock } from "./lock.js";
import { type Change, writeAll } from "./transaction.js";

const MAX_FILES = 20_000;
const MAX_BYTES = 64 << 20;

const HISTORY = ".myxo";

const isLeftOut = (name: string): boolean =>
  name !== HISTORY && (/^\.(?!\.?$)/.test(name) || ["__MACOSX", "node_modules"].includes(name));

/** Some Windows tools write backslashes, and some others a leading `./`. */
const pathOf = (name: string): string => name.replaceAll("\\", "/").replace(/^(?:\.\/)+/, "");

const mostBytesOf = (path: string): number => (path.split("/").includes(HISTORY) ? MAX_BYTES : MAX_FILE_BYTES);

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
  const filter = ({ name: written, size, originalSize }: UnzipFileInfo): boolean => {
    const name = pathOf(written);
    if (++count > MAX_FILES) throw new Error(`it has more than ${MAX_FILES} entries`);
    if (name === "" || name.endsWith("/") || name.split("/").some(isLeftOut)) return false;
    segmentsOf(name);
    try {
      checkSize(name, originalSize, mostBytesOf(name));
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

/** Takes off a folder that holds everything, if its name is one that discovery skips, or if it is a project's root. */
function unwrapped(files: [string, Uint8Array][]): [string, Uint8Array][] {
  const top = files.at(0)?.[0].split("/")[0] ?? HISTORY;
  if (top === HISTORY || !files.every(([path]) => path.startsWith(`${top}/`))) return files;
  const isRoot = files.some(([path]) => path.startsWith(`${top}/${HISTORY}/`));
  if (!isRoot && /^[\w.-]+$/.test(top)) return files;
  return unwrapped(files.map(([path, bytes]) => [path.slice(top.length + 1), bytes]));
}

/** Makes a run this project's own. One that can't be read is kept as it is, for the history to report. */
function adopted(text: string, project: Project): string {
  try {
    const record: unknown = JSON.parse(text);
    checkRecord(record);
    return JSON.stringify({ ...record, project: project.id, isImported: true });
  } catch {
    return text;
  }
}

/** Adds all of the zip's text files, or none if one is in the project already. */
export async function importZip(project: Project, zip: Uint8Array): Promise<Imported> {
  const skipped: string[] = [];
  const changes: Change[] = [];
  const files = Object.entries(unpack(zip, skipped)).map(([name, bytes]): [string, Uint8Array] => [
    pathOf(name),
    bytes,
  ]);
  for (const [path, bytes] of unwrapped(files)) {
    try {
      const text = decodeText(path, bytes, mostBytesOf(path));
      changes.push({
        path,
        before: null,
        after: path.startsWith(`${RUNS}/`) ? adopted(text.replace(/^\uFEFF/, ""), project) : text,
      });
    } catch (thrown) {
      skipped.push(messageOf(thrown));
    }
  }
  return { written: await withLock(project, () => writeAll(project, changes)), skipped };
}
