// Makes a user's project with the built package in it, and of its dependencies only the one that a bundler follows from
// the main entry point.
import { cpSync } from "node:fs";
import path from "node:path";

import { root } from "../../tools/build/commands.mjs";
import { copyPackage, newFolder } from "../package/project.mjs";

/** Returns its folder, for the caller to remove. */
export function makeProject() {
  const project = newFolder();
  copyPackage(path.join(project, "node_modules/myxo-wasm"));
  const validator = "node_modules/@cfworker/json-schema";
  cpSync(path.join(root, validator), path.join(project, validator), { recursive: true });
  cpSync(path.join(import.meta.dirname, "scripts.mjs"), path.join(project, "scripts.mjs"));
  return project;
}
