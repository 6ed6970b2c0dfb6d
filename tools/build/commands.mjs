// Finds and runs other programs from the repository's root, and shows progress.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants, statSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = path.resolve(fileURLToPath(import.meta.url), "../../..");

/** A failure whose message says all that the user needs, so it is shown without a stack. */
export class BuildError extends Error {}

export function announce(step) {
  console.error(`\n==> ${step}`);
}

function isProgram(file) {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** The full path of the first of `candidates` that exists. Each is a name on PATH, an absolute path or undefined. */
export function findProgram(candidates, env = process.env) {
  const folders = (env.PATH ?? "").split(path.delimiter).filter(Boolean);
  return candidates
    .filter(Boolean)
    .flatMap((name) => (path.isAbsolute(name) ? [name] : folders.map((folder) => path.resolve(folder, name))))
    .find(isProgram);
}

export function prependToPath(folder, env = process.env) {
  return { ...env, PATH: [folder, env.PATH].filter(Boolean).join(path.delimiter) };
}

/** Runs a program on this terminal, and rejects unless it succeeds. A signal that stops us stops it too. */
export async function run(program, args, env = process.env) {
  const child = spawn(program, args, { cwd: root, env, stdio: "inherit" });
  const stop = (signal) => {
    child.kill(signal);
    process.kill(process.pid, signal);
  };
  process.once("SIGINT", stop).once("SIGTERM", stop);
  const [status, signal] = await once(child, "exit")
    .catch((error) => {
      throw new BuildError(`Could not start ${program}: ${error.message}`);
    })
    .finally(() => process.off("SIGINT", stop).off("SIGTERM", stop));
  if (status !== 0) {
    const command = [path.basename(program), ...args.slice(0, 4), ...(args.length > 4 ? ["..."] : [])].join(" ");
    throw new BuildError(`\`${command}\` failed (${signal ?? `exit status ${status}`}).`);
  }
}

/** Runs a tool from node_modules on this Node, whichever one the toolchain puts first on PATH. */
export function runPackage(name, args, env = process.env) {
  return run(process.execPath, [path.join("node_modules", ".bin", name), ...args], env);
}

/** What a program prints, or undefined if it is missing or fails. */
export function outputOf(program, args, env = process.env) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, env, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

/** Whether the first dotted number in `text` is `minimum` or later. */
export function isAtLeast(text, minimum) {
  const version = text?.match(/\d+(\.\d+)*/)?.[0];
  return version !== undefined && version.localeCompare(minimum, "en", { numeric: true }) >= 0;
}
