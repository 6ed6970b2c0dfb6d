// Installs the npm packages when node_modules lacks something that the lock file names.
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";

import { announce, root, run } from "./commands.mjs";

function packagesIn(lockFile) {
  const file = path.join(root, lockFile);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).packages : {};
}

function areInstalled() {
  // npm writes this record last, so an interrupted install leaves none.
  const installed = packagesIn("node_modules/.package-lock.json");
  return Object.entries(packagesIn("package-lock.json")).every(
    ([folder, { version, optional }]) => folder === "" || optional || installed[folder]?.version === version,
  );
}

export async function setUpPackages() {
  if (areInstalled()) return;
  announce("Installing the npm packages");
  // The flags undo settings inherited from an outer npm command, such as `npm pack --dry-run`.
  await run("npm", ["ci", "--include=dev", "--no-dry-run", "--no-global"]);
}
