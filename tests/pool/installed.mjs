// Makes a user's project with the built package in it, and none of its dependencies, which the pool must not need.
import { cpSync } from "node:fs";
import path from "node:path";

import { copyPackage, newFolder } from "../package/project.mjs";

/** Returns its folder, for the caller to remove. */
export function makeProject() {
  const project = newFolder();
  copyPackage(path.join(project, "node_modules/myxo-wasm"));
  cpSync(path.join(import.meta.dirname, "scripts.mjs"), path.join(project, "scripts.mjs"));
  return project;
}
