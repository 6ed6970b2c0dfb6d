// Keeps model files in the origin's private file system. Whether a file is a good model is for its caller to say.
// A model is a folder, and counts only once it holds the marker, which is written last and removed first. So a tab can
// close at any moment and leave no half model. Whoever changes a folder holds the Web Lock that is named after it.
import { ModelError, reasonOf } from "./errors.js";

const ROOT = "myxo-models";
const WEIGHTS = "weights";
const MARKER = "complete";

export interface StoredModel {
  id: string;
  file: File;
}

export interface Contents {
  /** The size that is announced, if any. */
  size: number | undefined;
  chunks: AsyncIterable<Uint8Array<ArrayBuffer>>;
}

// The ending keeps an id such as ".." a legal name.
const folderName = (id: string): string => `${encodeURIComponent(id)}.gguf`;
const idOf = (folder: string): string => decodeURIComponent(folder.slice(0, -".gguf".length));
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

async function completeFile(root: FileSystemDirectoryHandle, id: string): Promise<File | undefined> {
  try {
    const folder = await root.getDirectoryHandle(folderName(id));
    await folder.getFileHandle(MARKER);
    return await (await folder.getFileHandle(WEIGHTS)).getFile();
  } catch (error) {
    ifMissing(error);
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
    if (!lock || (await completeFile(root, id))) return;
    // The browser may still be closing the other tab's file. The next listing tries again.
    await erase(root, id).catch(() => undefined);
  });
}

async function write(handle: FileSystemFileHandle, { size, chunks }: Contents): Promise<void> {
  const writable = await handle.createWritable();
  try {
    // Claiming the space first finds a full disk before a long download, and not near its end.
    if (size !== undefined) await writable.truncate(size);
    let written = 0;
    for await (const chunk of chunks) {
      written += chunk.length;
      await writable.write(chunk);
    }
    await writable.truncate(written);
    await writable.close();
  } catch (error) {
    await writable.abort();
    throw error;
  }
}

function explainStorageFailure(id: string, error: unknown): unknown {
  if (!(error instanceof DOMException) || error.name === "AbortError") return error;
  if (error.name === "QuotaExceededError") {
    const advice = "Delete a model or free some disk space, then try again.";
    return new ModelError("storage-full", `The browser has no room for "${id}". ${advice}`, { cause: error });
  }
  return new ModelError("runtime", `The browser could not store "${id}": ${reasonOf(error)}`, { cause: error });
}

/** In order of id. Also frees the space of any install that a closed tab left unfinished. */
export async function listStored(): Promise<StoredModel[]> {
  const root = await openRoot();
  const ids = [];
  for await (const name of root.keys()) ids.push(idOf(name));
  const models = [];
  for (const id of ids.sort()) {
    const file = await completeFile(root, id);
    if (file) models.push({ id, file });
    else await eraseIfAbandoned(root, id);
  }
  return models;
}

export const findStored = async (id: string): Promise<File | undefined> => completeFile(await openRoot(), id);

export async function removeStored(id: string): Promise<void> {
  const root = await openRoot();
  await navigator.locks.request(lockName(id), () => erase(root, id));
}

interface NewModel {
  id: string;
  /** Called only if the id is free. */
  open: () => Promise<Contents>;
  /** Rejects if the stored file must not be kept. */
  verify: (file: File) => Promise<void>;
  signal: AbortSignal;
}

/** Stores the whole model, or nothing. */
export async function addStored({ id, open, verify, signal }: NewModel): Promise<StoredModel> {
  try {
    await listStored();
    const root = await openRoot();
    return await navigator.locks.request(lockName(id), { signal }, async () => {
      if (await completeFile(root, id)) {
        throw new ModelError("already-installed", `"${id}" is already installed. To replace it, delete it first.`);
      }
      try {
        const folder = await root.getDirectoryHandle(folderName(id), { create: true });
        const weights = await folder.getFileHandle(WEIGHTS, { create: true });
        await write(weights, await open());
        const file = await weights.getFile();
        await verify(file);
        await folder.getFileHandle(MARKER, { create: true });
        return { id, file };
      } catch (error) {
        // The first error is the one to report. What is left has no marker, so the next listing frees it.
        await erase(root, id).catch(() => undefined);
        throw error;
      }
    });
  } catch (error) {
    signal.throwIfAborted();
    throw explainStorageFailure(id, error);
  }
}
