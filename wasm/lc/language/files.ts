// What every kind of project agrees on about paths and text. LC's stricter path rules are the core's.

/** The most that a source file or an artifact may hold. */
export const MAX_FILE_BYTES = 128 * 1024;

/** Throws for a path that could name something outside the project. */
export function segmentsOf(path: string): string[] {
  const segments = path.split("/");
  if (segments.some((segment) => ["", ".", ".."].includes(segment) || /[\\:\0]/.test(segment))) {
    throw new Error(`${JSON.stringify(path)} is not a path in the project: write one such as "src/main.js"`);
  }
  return segments;
}

/** The root is `""`. */
export const joinPath = (folder: string, name: string): string => (folder === "" ? name : `${folder}/${name}`);

export class FileTooLarge extends Error {}

export function checkSize(path: string, size: number, maxBytes: number): void {
  if (size > maxBytes) throw new FileTooLarge(`${path} has ${size} bytes, and the most allowed is ${maxBytes}`);
}

/** Keeps a BOM, so that writing the text back restores the very same bytes. */
export function decodeText(path: string, bytes: Uint8Array, maxBytes: number): string {
  checkSize(path, bytes.length, maxBytes);
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch (cause) {
    throw new Error(`${path} is not UTF-8 text: save it as UTF-8`, { cause });
  }
}
