// Reads a model's bytes from a file or an address, and explains why they could not be read.
import { excerpt } from "../../base/excerpt.js";
import { ModelError, reasonOf } from "./errors.js";
import type { Contents, UnfinishedDownload } from "./storage.js";

type Opened = Omit<Contents, "chunks"> & { stream: ReadableStream<Uint8Array<ArrayBuffer>> };

export interface Source {
  /** The file's name, less ".gguf". */
  id: string;
  /** Gives only the rest of `unfinished`, if that is of the same file. */
  open(signal: AbortSignal, unfinished?: UnfinishedDownload): Promise<Opened>;
  /** What it means if the stream fails. */
  interrupted(cause: unknown): ModelError;
}

const PARTIAL_CONTENT = 206;
const RANGE_NOT_SATISFIABLE = 416;
const MAGIC = new TextEncoder().encode("GGUF");

function idFor(fileName: string): string {
  // macOS spells accents in file names differently from a keyboard.
  const id = excerpt(fileName.replace(/\.gguf$/i, "").normalize());
  if (id === "") throw new ModelError("bad-file", "A model's file needs a name, such as coder.gguf.");
  if (/-\d{5}-of-(?!00001)\d{5}$/.test(id)) {
    const advice = "Join the parts with `llama-gguf-split --merge`, or choose a model that is one file.";
    throw new ModelError("bad-file", `"${id}" is one part of a split model. ${advice}`);
  }
  return id;
}

export function fileSource(file: File): Source {
  return {
    id: idFor(file.name),
    open: () => Promise.resolve({ size: file.size, stream: file.stream() }),
    interrupted: (cause) =>
      new ModelError("bad-file", `Can't read "${file.name}". It may have been moved or changed.`, { cause }),
  };
}

function fileNameIn(url: URL): string {
  const name = url.pathname.slice(url.pathname.lastIndexOf("/") + 1);
  try {
    return decodeURIComponent(name);
  } catch {
    // A "%" that begins no escape is part of the name.
    return name;
  }
}

/** The query may hold a token. */
const withoutQuery = ({ origin, pathname }: URL): string => origin + pathname;

function httpUrlOf(address: string | URL): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if ((url?.protocol !== "http:" && url?.protocol !== "https:") || url.username || url.password) {
    throw new TypeError("A model's address must be like https://example.com/coder.gguf, with no password in it.");
  }
  return url;
}

export function urlSource(address: string | URL): Source {
  const url = httpUrlOf(address);
  const shown = withoutQuery(url);

  /** It sends no `If-Range`, which would need a preflight that few hosts answer. The caller compares validators. */
  async function request(signal: AbortSignal, from: number) {
    const headers = from > 0 ? { Range: `bytes=${from}-` } : undefined;
    // The HTTP cache would hold a second copy.
    const response = await fetch(url, { signal, headers, cache: "no-store" }).catch((cause: unknown) => {
      const advice = "Check the connection. If the server refuses other sites, save the file and import it.";
      throw new ModelError("network", `Can't reach ${shown}. ${advice}`, { cause });
    });
    const { ok, status, body } = response;
    if (!(ok || (from > 0 && status === RANGE_NOT_SATISFIABLE)) || !body) {
      throw new ModelError("refused", `${shown} answered ${status}. Check the address.`);
    }
    const length = Number(response.headers.get("content-length")) || undefined;
    return {
      status,
      stream: body,
      length,
      validator: response.headers.get("etag") ?? response.headers.get("last-modified"),
    };
  }

  async function openRest(
    signal: AbortSignal,
    { bytes, totalBytes, validator }: UnfinishedDownload,
  ): Promise<Opened | undefined> {
    const rest = await request(signal, bytes);
    if (rest.status === PARTIAL_CONTENT && rest.validator === validator && rest.length === totalBytes - bytes) {
      return { size: totalBytes, stream: rest.stream, isRest: true };
    }
    await rest.stream.cancel();
    return undefined;
  }

  async function openWhole(signal: AbortSignal): Promise<Opened> {
    const { stream, length: size, validator } = await request(signal, 0);
    return { size, stream, resumption: size && validator ? { url: url.href, totalBytes: size, validator } : undefined };
  }

  return {
    id: idFor(fileNameIn(url)),
    async open(signal, unfinished) {
      const isOfThisFile = unfinished && unfinished.bytes > 0 && withoutQuery(new URL(unfinished.url)) === shown;
      return (isOfThisFile ? await openRest(signal, unfinished) : undefined) ?? openWhole(signal);
    },
    interrupted: (cause) =>
      new ModelError("network", `The download of ${shown} broke off (${reasonOf(cause)}). Try again.`, { cause }),
  };
}

/** Stops at the first bytes if they are not a GGUF file's. `onRead` receives the count so far, which starts at `count`. */
export async function* ggufChunks(
  source: Source,
  stream: ReadableStream<Uint8Array<ArrayBuffer>>,
  count: number,
  onRead: (bytes: number) => void,
): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const notGguf = () =>
    new ModelError("bad-file", `"${source.id}" is not a GGUF file. Choose the .gguf file itself, not a page about it.`);
  const reader = stream.getReader();
  for (;;) {
    const { done, value } = await reader.read().catch((cause: unknown) => {
      throw source.interrupted(cause);
    });
    if (done) break;
    const expected = MAGIC.subarray(count, count + value.length);
    if (expected.some((byte, index) => value[index] !== byte)) throw notGguf();
    count += value.length;
    yield value;
    onRead(count);
  }
  if (count < MAGIC.length) throw notGguf();
}
