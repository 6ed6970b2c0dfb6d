// Loads modules from Node's file system. A script can read why a `weave` failed, so no reason names a host path.
import { readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import type { ModuleLoader } from "../types.js";

/** Past this a file is not read at all. The engine has a lower limit of its own. */
export const LARGEST_FILE = 16 << 20;

const utf8 = new TextDecoder("utf-8", { fatal: true });

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  ERR_ENCODING_INVALID_ENCODED_DATA: "it is not valid UTF-8; save it as UTF-8",
};

function explained<T>(action: () => T): T {
  try {
    return action();
  } catch (thrown) {
    const code = (thrown as NodeJS.ErrnoException).code ?? "unknown";
    throw new Error(REASONS[code] ?? `it can't be read (${code})`, { cause: thrown });
  }
}

function requireSmall(size: number): void {
  if (size > LARGEST_FILE) throw new Error("it is too large to be a script");
}

export function decodeSource(bytes: Uint8Array): string {
  requireSmall(bytes.length);
  return explained(() => utf8.decode(bytes));
}

export function readSource(file: string): string {
  requireSmall(explained(() => statSync(file)).size);
  return decodeSource(explained(() => readFileSync(file)));
}

/**
 * Weaves `.myx` files by their path from the weaving file. A key is the real path from `dir`.
 * If `confined`, a file must really be under `dir`, whatever links lead to it.
 */
export function folderLoader(dir: string, confined = true): ModuleLoader {
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory()) {
    throw new TypeError(`\`dir\` must be a folder, but there is none at ${JSON.stringify(dir)}`);
  }
  const root = realpathSync(dir);
  const admit = (file: string): string => {
    const key = path.relative(root, file);
    const isOutside = key === ".." || key.startsWith(`..${path.sep}`) || path.isAbsolute(key);
    if (confined && isOutside) throw new Error("it is outside the folder that the host allows");
    if (path.extname(file) !== ".myx") throw new Error("only `.myx` files can be woven");
    return key.split(path.sep).join("/");
  };

  return (wanted, fromKey) => {
    const named = path.resolve(root, path.dirname(fromKey ?? "."), wanted);
    admit(named); // Before touching the disk, so that a script can't learn what exists outside.
    const file = explained(() => realpathSync(named));
    const key = admit(file);
    if (!explained(() => statSync(file)).isFile()) throw new Error("it is not a plain file");
    return { key, source: readSource(file) };
  };
}
