// Keeps model files in the origin's private file system. Whether a file is a good model is for its caller to say.
// A model is a folder, and counts only once it holds the marker, which is written last and removed first. So a tab can
// close at any moment and leave no half model. Whoever changes a folder holds the Web Lock that is named after it.
// The bytes are in parts, because the browser keeps what was written to a file only when the file is closed.
import { isRecord } from "../../base/validate.js";
import { ModelError, reasonOf } from "./errors.js";

const ROOT = "myxo-models";
const MARKER = "complete";
/** A `Resumption`, as JSON, in the folder of a download that can go on. */
const RESUMPTION = "download.json";
const RESUMPTION_VERSION = 1;
/** A closed tab loses no more than this. */
const PART_BYTES = 32 << 20;

export interface StoredModel {
  id: string;
  file: File;
}

/** What tells whether an address still has the file that a download began with. */
export interface Resumption {
  url: string;
  totalBytes: number;
  /** The server's `ETag` or `Last-Modified`. */
  validator: string;
}

export interface UnfinishedDownload extends Resumption {
  id: string;
  bytes: number;
}

export interface Contents {
  /** The whole file's size, if it is announced. */
  size: number | undefined;
  /** Whether the chunks follow the bytes that are already stored. Otherwise they replace them. */
  isRest?: boolean;
  /** Given if the download could go on after a break. */
  resumption?: Resumption;
  chunks: AsyncIterable<Uint8Array<ArrayBuffer>>;
}

// The ending keeps an id such as ".." a legal name.
const folderName = (id: string): string => `${encodeURIComponent(id)}.gguf`;
const idOf = (folder: string): string => decodeURIComponent(folder.slice(0, -".gguf".length));
const partName = (index: number): string => (index === 0 ? "weights" : `weights.${index}`);
const lockName = (id: string): string => `${ROOT}/${id}`;

const isNamed = (error: unknown, name: string): boolean => error instanceof DOMException && error.name === name;

function ifMissing(error: unknown): undefined {
  if (!isNamed(error, "NotFoundError")) throw error;
  return undefined;
}

async function openRoot(): Promise<FileSystemDirectoryHandle> {
  let origin;
  try {
    origin = await navigator.storage.getDirectory();
  } catch (cause) {
    const needs = "They need a browser page on HTTPS or localhost that may keep site data. In Node, use an endpoint.";
    throw new ModelError("unsupported", `Models can't be stored here. ${needs}`, { cause });
  }
  return origin.getDirectoryHandle(ROOT, { create: true });
}

async function partsIn(folder: FileSystemDirectoryHandle): Promise<File[]> {
  for (const parts: File[] = []; ;) {
    const handle = await folder.getFileHandle(partName(parts.length)).catch(ifMissing);
    if (!handle) return parts;
    parts.push(await handle.getFile());
  }
}

/** Copies nothing: the bytes stay in the parts. */
const joined = (parts: File[]): File => new File(parts, "weights", { lastModified: parts.at(0)?.lastModified });

async function completeFile(root: FileSystemDirectoryHandle, id: string): Promise<File | undefined> {
  try {
    const folder = await root.getDirectoryHandle(folderName(id));
    await folder.getFileHandle(MARKER);
    return joined(await partsIn(folder));
  } catch (error) {
    ifMissing(error);
    return undefined;
  }
}

async function unfinishedIn(root: FileSystemDirectoryHandle, id: string): Promise<UnfinishedDownload | undefined> {
  try {
    const folder = await root.getDirectoryHandle(folderName(id));
    const stored: unknown = JSON.parse(await (await (await folder.getFileHandle(RESUMPTION)).getFile()).text());
    if (!isRecord(stored) || stored.version !== RESUMPTION_VERSION) return undefined;
    const { url, totalBytes, validator } = stored as unknown as Resumption;
    return { id, url, totalBytes, validator, bytes: joined(await partsIn(folder)).size };
  } catch (error) {
    // The file is empty if its tab closed while writing it.
    if (!(error instanceof SyntaxError)) ifMissing(error);
    return undefined;
  }
}

async function erase(root: FileSystemDirectoryHandle, id: string): Promise<void> {
  const folder = await root.getDirectoryHandle(folderName(id)).catch(ifMissing);
  await folder?.removeEntry(MARKER).catch(ifMissing);
  await root.removeEntry(folderName(id), { recursive: true }).catch(ifMissing);
}

async function eraseIfAbandoned(root: FileSystemDirectoryHandle, id: string): Promise<void> {
  await navigator.locks.request(lockName(id), { ifAvailable: true }, async (lock) => {
    if (!lock || (await completeFile(root, id)) || (await unfinishedIn(root, id))) return;
    // The browser may still be closing the other tab's file. The next listing tries again.
    await erase(root, id).catch(() => undefined);
  });
}

const openToWrite = async (folder: FileSystemDirectoryHandle, name: string): Promise<FileSystemWritableFileStream> =>
  (await folder.getFileHandle(name, { create: true })).createWritable();

/** Adds parts after those that are there. If `chunks` throws, what came before is kept. */
async function append(folder: FileSystemDirectoryHandle, { size = 0, chunks }: Contents): Promise<void> {
  const earlier = await partsIn(folder);
  let index = earlier.length;
  let part = await openToWrite(folder, partName(index));
  let written = 0;
  try {
    // Claiming the space first finds a full disk before a long download, and not near its end.
    await part.truncate(Math.max(0, size - joined(earlier).size));
    await part.truncate(0);
    for await (const chunk of chunks) {
      await part.write(chunk);
      written += chunk.length;
      if (written < PART_BYTES) continue;
      await part.close();
      [part, written] = [await openToWrite(folder, partName(++index)), 0];
    }
  } catch (error) {
    await part.close().catch(() => undefined);
    throw error;
  }
  await part.close();
}

async function store(
  root: FileSystemDirectoryHandle,
  id: string,
  contents: Contents,
): Promise<FileSystemDirectoryHandle> {
  const { isRest, resumption } = contents;
  if (!isRest) await erase(root, id);
  const folder = await root.getDirectoryHandle(folderName(id), { create: true });
  if (resumption) {
    const file = await openToWrite(folder, RESUMPTION);
    await file.write(JSON.stringify({ version: RESUMPTION_VERSION, ...resumption }));
    await file.close();
  }
  await append(folder, contents);
  return folder;
}

function explainStorageFailure(id: string, error: unknown): unknown {
  if (!(error instanceof DOMException) || error.name === "AbortError") return error;
  if (error.name === "QuotaExceededError") {
    const advice = "Delete a model or free some disk space, then try again.";
    return new ModelError("storage-full", `The browser has no room for "${id}". ${advice}`, { cause: error });
  }
  return new ModelError("runtime", `The browser could not store "${id}": ${reasonOf(error)}`, { cause: error });
}

async function idsIn(root: FileSystemDirectoryHandle): Promise<string[]> {
  const ids = [];
  for await (const name of root.keys()) ids.push(idOf(name));
  return ids.sort();
}

/** In order of id. Also frees the space of any install that a closed tab left, unless it can go on. */
export async function listStored(): Promise<StoredModel[]> {
  const root = await openRoot();
  const models = [];
  for (const id of await idsIn(root)) {
    const file = await completeFile(root, id);
    if (file) models.push({ id, file });
    else await eraseIfAbandoned(root, id);
  }
  return models;
}

/** Leaves out those that are under way in any tab. */
export async function listUnfinished(): Promise<UnfinishedDownload[]> {
  const root = await openRoot();
  const ifIdle = (id: string) =>
    navigator.locks.request(lockName(id), { ifAvailable: true }, (lock) => lock && unfinishedIn(root, id));
  return (await Promise.all((await idsIn(root)).map(ifIdle))).flatMap((download) => download ?? []);
}

export const findStored = async (id: string): Promise<File | undefined> => completeFile(await openRoot(), id);

export async function removeStored(id: string): Promise<void> {
  const root = await openRoot();
  await navigator.locks.request(lockName(id), () => erase(root, id));
}

interface NewModel {
  id: string;
  /** Called only if the id is free. */
  open: (unfinished: UnfinishedDownload | undefined) => Promise<Contents>;
  /** Rejects if the stored file must not be kept. */
  verify: (file: File) => Promise<void>;
  signal: AbortSignal;
}

/** Stores the whole model or nothing, except that a download that can go on keeps its bytes when the network fails. */
export async function addStored({ id, open, verify, signal }: NewModel): Promise<StoredModel> {
  try {
    await listStored();
    const root = await openRoot();
    return await navigator.locks.request(lockName(id), { signal }, async () => {
      if (await completeFile(root, id)) {
        throw new ModelError("already-installed", `"${id}" is already installed. To replace it, delete it first.`);
      }
      try {
        const folder = await store(root, id, await open(await unfinishedIn(root, id)));
        const file = joined(await partsIn(folder));
        await verify(file);
        await folder.removeEntry(RESUMPTION).catch(ifMissing);
        await folder.getFileHandle(MARKER, { create: true });
        return { id, file };
      } catch (error) {
        // A refusal may pass too, as when a signed address has expired.
        const mayPass = !signal.aborted && error instanceof ModelError && ["network", "refused"].includes(error.code);
        // The first error is the one to report. What is left has no marker, so the next listing frees it.
        if (!mayPass || !(await unfinishedIn(root, id))) await erase(root, id).catch(() => undefined);
        throw error;
      }
    });
  } catch (error) {
    signal.throwIfAborted();
    throw explainStorageFailure(id, error);
  }
}
