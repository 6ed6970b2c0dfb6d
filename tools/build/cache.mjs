// Keeps installed tools in the user's cache folder, which every checkout shares.
// A tool counts as installed only once its receipt is written, so an interrupted install is done again.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { announce } from "./commands.mjs";

const cacheFolder = path.resolve(process.env.XDG_CACHE_HOME || path.join(homedir(), ".cache"), "myxo-wasm");

export const folderOf = (tool) => path.join(cacheFolder, tool.name);

const receiptOf = (tool) => path.join(folderOf(tool), ".installed");
const contentsOf = (tool) => tool.packages.join(" ");

export function isInstalled(tool) {
  return existsSync(receiptOf(tool)) && readFileSync(receiptOf(tool), "utf8") === contentsOf(tool);
}

function isHeld(lock) {
  try {
    return process.kill(Number(readFileSync(lock, "utf8")), 0);
  } catch (error) {
    return error.code === "EPERM";
  }
}

async function acquire(lock) {
  if (isHeld(lock)) announce(`Waiting for another install to finish (if there is none, delete ${lock})`);
  for (;;) {
    while (isHeld(lock)) await sleep(1000);
    try {
      return writeFileSync(lock, String(process.pid), { flag: "wx" });
    } catch (error) {
      if (error.code !== "EEXIST") throw error;
      if (!isHeld(lock)) rmSync(lock, { force: true });
    }
  }
}

/** Has `install(folder)` create the tool's folder, unless it holds `tool.packages` already. */
export async function installOnce(tool, install) {
  if (isInstalled(tool)) return;
  const folder = folderOf(tool);
  const lock = `${folder}.installing`;
  mkdirSync(cacheFolder, { recursive: true });
  await acquire(lock);
  try {
    if (isInstalled(tool)) return;
    announce(`Installing ${contentsOf(tool)} into ${folder} (once)`);
    // These tools record their own path, so they can't be installed elsewhere and then moved into place.
    rmSync(folder, { recursive: true, force: true });
    await install(folder);
    writeFileSync(receiptOf(tool), contentsOf(tool));
  } finally {
    rmSync(lock, { force: true });
  }
}
