// A project is all that the playground edits: some files, and the host that runs the first of them.
import type { Options } from "myxo-wasm";
import { loaderOf } from "../../worker/playground/modules";
import { optionsOf, type Host } from "../running/host";

export interface SourceFile {
  name: string;
  source: string;
}

export interface Project {
  /** The first is the main script, and the rest are there to be woven. */
  files: [SourceFile, ...SourceFile[]];
  host: Host;
  /** It was stored as Myxo 1.5, and is neither shown nor run until upgrade.ts has rewritten it. */
  needsUpgrade?: boolean;
}

export const MAIN_FILE = "main.myx";
export const MOST_FILES = 20;
export const FILE_NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ .-]{0,39}\.myx$/u;

/** Modules are always Myxo. */
export const languageOf = ({ host }: Project, { name }: SourceFile): Host["language"] =>
  name === MAIN_FILE ? host.language : undefined;

export const shownName = (project: Project, file: SourceFile): string =>
  languageOf(project, file) ? "main.py" : file.name;

function modulesOf({ files }: Project): Record<string, string> {
  return Object.fromEntries(files.slice(1).map(({ name, source }) => [name, source]));
}

export const inputsOf = (project: Project) => ({
  source: project.files[0].source,
  modules: modulesOf(project),
  host: project.host,
});

/** Those of its run, for what looks at a script without running it. */
export function analysisOptionsOf(project: Project): Options {
  return { ...optionsOf(project.host), moduleLoader: loaderOf(modulesOf(project)) };
}

export function withFileAdded(project: Project, name: string): Project {
  const source = `# Use this file with: weave "${name}"\n# Share a name from it with: expose NAME\n`;
  return { ...project, files: [...project.files, { name, source }] };
}

export function withFileChanged(project: Project, name: string, change: Partial<SourceFile>): Project {
  const changed = (file: SourceFile) => (file.name === name ? { ...file, ...change } : file);
  const [main, ...modules] = project.files;
  return { ...project, files: [changed(main), ...modules.map(changed)] };
}

export function withoutModule(project: Project, name: string): Project {
  const [main, ...modules] = project.files;
  return { ...project, files: [main, ...modules.filter((file) => file.name !== name)] };
}
