// Finds the modules of a project by their file names. Reading them is modules.ts's job.
import { loadCore } from "../language/core.js";
import type { Project } from "../language/types.js";
import { ProjectError } from "../flow/errors.js";
import { joinPath } from "../language/files.js";

export const MAX_MODULES = 100;
const MAX_ENTRIES = 20_000;
const MAX_DEPTH = 12;

const SKIPPED_FOLDERS = new Set([
  "node_modules",
  "dist",
  "build",
  "release",
  "coverage",
  "vendor",
  "target",
  "Binaries",
  "Intermediate",
  "DerivedDataCache",
]);

export interface Discovery {
  /** Each module's path with no extension, sorted. Half a pair counts. */
  modules: string[];
  /** The folders that were searched, sorted. The root is `""`. */
  folders: string[];
}

/** Why discovery would not search this folder, if it would not. */
export async function folderProblem(folder: string): Promise<string | undefined> {
  const segments = folder.split("/");
  const skipped = segments.find((segment) => SKIPPED_FOLDERS.has(segment));
  if (skipped !== undefined) return `folders named ${skipped} are not searched for modules`;
  if (segments.length > MAX_DEPTH) return `modules are found at most ${MAX_DEPTH} folders deep`;
  return (await loadCore()).pathProblem(folder);
}

const tooLarge = (what: string): ProjectError =>
  new ProjectError("too-large", `the project has more than ${what}: choose a folder further in as its root`);

export async function discover(project: Project): Promise<Discovery> {
  const core = await loadCore();
  const modules = new Set<string>();
  const folders = [""];
  let entryCount = 0;
  // The loop reaches the folders that it appends.
  for (const folder of folders) {
    const entries = await project.list(folder);
    entryCount += entries.length;
    if (entryCount > MAX_ENTRIES) throw tooLarge(`${MAX_ENTRIES} files and folders`);
    for (const { name, kind } of entries) {
      const path = joinPath(folder, name);
      if (kind === "folder" && (await folderProblem(path)) === undefined) folders.push(path);
      const module = /^(.+)\.lc(?:spec|flow)$/.exec(path)?.[1];
      if (kind === "file" && module !== undefined && core.pathProblem(path) === undefined) modules.add(module);
    }
    if (modules.size > MAX_MODULES) throw tooLarge(`${MAX_MODULES} modules`);
  }
  return { modules: [...modules].sort(), folders: folders.sort() };
}
