// Makes users' projects outside the checkout, and gets the package into them.
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";

import { root } from "../../tools/build/commands.mjs";

export const manifest = JSON.parse(readFileSync(path.join(root, "package.json"), "utf8"));

/** For the caller to remove. Its name has a space and an accent, as real ones do. */
export const newFolder = () => realpathSync(mkdtempSync(path.join(tmpdir(), "myxo café ")));

/** What a program prints. If it fails, the error has that too. */
export async function outputIn(cwd, program, args) {
  try {
    return (await promisify(execFile)(program, args, { cwd, maxBuffer: Infinity })).stdout;
  } catch (cause) {
    throw new Error(`${cause.message}\n${cause.stdout}`, { cause });
  }
}

/** Copies what ships of the package, as it is built now. Packing the checkout itself would build it anew. */
export function copyPackage(folder) {
  for (const file of manifest.files) cpSync(path.join(root, file), path.join(folder, file), { recursive: true });
  writeFileSync(path.join(folder, "package.json"), JSON.stringify({ ...manifest, scripts: undefined }));
}

/** Gives the tarball's path. */
export async function pack(source, destination) {
  const [{ filename }] = JSON.parse(
    await outputIn(source, "npm", ["pack", "--json", "--pack-destination", destination]),
  );
  return path.join(destination, filename);
}

export async function packAsBuilt(destination) {
  const copy = path.join(destination, "copy");
  copyPackage(copy);
  return pack(copy, destination).finally(() => rmSync(copy, { recursive: true }));
}

export const install = (project, ...packages) =>
  outputIn(project, "npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", ...packages]);
