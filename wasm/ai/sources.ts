// Reads a model's bytes from a file or an address, and explains why they could not be read.
import { excerpt, ModelError, reasonOf } from "./errors.js";

export interface Source {
  /** The file's name, less ".gguf". */
  id: string;
  open(signal: AbortSignal): Promise<{ size: number | undefined; stream: ReadableStream<Uint8Array<ArrayBuffer>> }>;
  /** What it means if the stream fails. */
  interrupted(cause: unknown): ModelError;
}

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

export function urlSource(address: string | URL): Source {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if ((url?.protocol !== "http:" && url?.protocol !== "https:") || url.username || url.password) {
    throw new TypeError("A model's address must be like https://example.com/coder.gguf, with no password in it.");
  }
  // The query may hold a token.
  const shown = url.origin + url.pathname;
  return {
    id: idFor(fileNameIn(url)),
    async open(signal) {
      // The HTTP cache would hold a second copy.
      const response = await fetch(url, { signal, cache: "no-store" }).catch((cause: unknown) => {
        const advice = "Check the connection. If the server refuses other sites, save the file and import it.";
        throw new ModelError("network", `Can't reach ${shown}. ${advice}`, { cause });
      });
      if (!response.ok || !response.body) {
        throw new ModelError("refused", `${shown} answered ${response.status}. Check the address.`);
      }
      return { size: Number(response.headers.get("content-length")) || undefined, stream: response.body };
    },
    interrupted: (cause) =>
      new ModelError("network", `The download of ${shown} broke off (${reasonOf(cause)}). Try again.`, { cause }),
  };
}

/** Stops at the first bytes if they are not a GGUF file's. `onRead` receives the count so far. */
export async function* ggufChunks(
  source: Source,
  stream: ReadableStream<Uint8Array<ArrayBuffer>>,
  onRead: (bytes: number) => void,
): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const notGguf = () =>
    new ModelError("bad-file", `"${source.id}" is not a GGUF file. Choose the .gguf file itself, not a page about it.`);
  const reader = stream.getReader();
  let count = 0;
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
