// Makes a user's project with the built package installed in it.
import { cpSync, mkdtempSync, readFileSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { root } from "../../tools/build/commands.mjs";

/** Returns its folder, for the caller to remove. The files are copied because `npm pack` would build them anew. */
export function makeProject() {
  const project = realpathSync(mkdtempSync(path.join(tmpdir(), "myxo café ")));
  const { files } = JSON.parse(readFileSync(path.join(root, "package.json"), "utf8"));
  for (const file of ["package.json", ...files]) {
    cpSync(path.join(root, file), path.join(project, "node_modules/myxo-wasm", file), { recursive: true });
  }
  cpSync(path.join(root, "tests/pool/scripts.mjs"), path.join(project, "scripts.mjs"));
  return project;
}
