// What the embedding tests share: scratch folders, and hosts run as processes of their own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** A folder of these files, which goes when the test ends. Its name has a space and an accent, as real ones do. */
export function scratchFolder(files = {}) {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), "myxo café ")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

/** A scratch folder in which the package and the MCP packages are installed. */
export function scratchProject(files) {
  const folder = scratchFolder(files);
  const install = (name, source) => symlinkSync(source, path.join(folder, "node_modules", name));
  mkdirSync(path.join(folder, "node_modules"));
  install("myxo-wasm", root);
  install("@modelcontextprotocol", path.join(root, "node_modules/@modelcontextprotocol"));
  return folder;
}

export async function node(args, options = {}) {
  const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "pipe"], ...options });
  const [stdout, stderr, [status, signal]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { stdout, stderr, status, signal };
}
