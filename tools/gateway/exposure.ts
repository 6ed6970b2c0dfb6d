// Finds the servers that are given a folder with the gateway's own files in it, where a script could reach them.
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import type { Config } from "./config.js";

function holds(folder: string, file: string): boolean {
  if (!existsSync(folder)) return false;
  const way = path.relative(realpathSync(folder), realpathSync(file));
  return way.split(path.sep)[0] !== ".." && !path.isAbsolute(way);
}

/** The name of a server whose arguments name this file, or a folder above it. */
export function serverThatReaches({ servers }: Config, file: string): string | undefined {
  for (const [name, server] of servers) {
    if (!("command" in server)) continue;
    const places = server.args.map((each) => each.replace(/^--?[\w-]+=/, "").replace(/^~(?=\/|$)/, homedir));
    if (places.some((place) => place !== "" && holds(path.resolve(server.cwd, place), file))) return name;
  }
  return undefined;
}
