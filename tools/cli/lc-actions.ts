// What the `myxo lc` commands do. Each says whether it succeeded, and throws if it could not start.
import path from "node:path";
import { discover } from "../../wasm/lc/projects/discovery.js";
import { ProjectError } from "../../wasm/lc/flow/errors.js";
import { isError, readModule } from "../../wasm/lc/projects/modules.js";
import { createModule, type NewModule, planModule } from "../../wasm/lc/projects/new-module.js";
import { folderProject } from "../../wasm/lc/projects/node.js";
import { Workspace } from "../../wasm/lc/projects/workspace.js";
import type { Diagnostic, LiveEvent, Project, RunEvent } from "../../wasm/lc/language/types.js";
import type { EndpointFlags } from "./model-flags.js";
import { modelsOf } from "./models.js";
import { errorLines } from "./show.js";
import { note, say } from "./terminal.js";

interface Flags {
  project: string;
}

type RunFlags = Flags & EndpointFlags;

interface NewFlags extends Flags, Pick<NewModule, "template" | "description"> {
  folder: string;
  example?: string[];
  dryRun?: boolean;
}

/** File names are shown from the working folder, so that they can be opened as they stand. */
function report(diagnostics: Diagnostic[], flags: Flags): void {
  for (const diagnostic of diagnostics) {
    note(errorLines({ ...diagnostic, file: path.join(flags.project, diagnostic.file ?? "") }));
  }
}

/** `wanted` is a module's name, its path in the project, or the path of one of its two files. */
async function findModule(project: Project, wanted: string): Promise<string> {
  const { modules } = await discover(project);
  const bare = path.posix.normalize(wanted.replaceAll(path.sep, "/")).replace(/\.lc(spec|flow)$/, "");
  if (modules.includes(bare)) return bare;
  const matches = modules.filter((module) => path.posix.basename(module) === bare);
  if (matches.length > 1) throw new Error(`several modules are named ${bare}. Give one of: ${matches.join(", ")}`);
  const [match] = matches as [string?];
  if (match === undefined) throw new Error(`there is no module ${wanted}. There are: ${modules.join(", ") || "none"}`);
  return match;
}

export async function check(wanted: string[], flags: Flags): Promise<boolean> {
  const project = await folderProject(flags.project);
  const modules =
    wanted.length > 0
      ? await Promise.all(wanted.map((name) => findModule(project, name)))
      : (await discover(project)).modules;
  if (modules.length === 0) throw new Error(`${project.id} has no modules. Make one with \`myxo lc new NAME\``);
  let areValid = true;
  for (const module of modules) {
    const { diagnostics } = await readModule(project, module);
    report(diagnostics, flags);
    if (diagnostics.some(isError)) areValid = false;
    else say(`ok ${module}`);
  }
  return areValid;
}

function progressOf(event: RunEvent | LiveEvent): string[] {
  switch (event.type) {
    case "loaded":
      return [`model ${event.model.displayName}`];
    case "iteration":
      return [`iteration ${event.iteration}`];
    case "generating":
      return [`  ${event.method} ${event.file ?? ""}`.trimEnd()];
    case "generated":
      return event.problem === undefined ? [] : [`    not used: ${event.problem}`];
    case "tried":
      return [
        `    ${event.evidence.gates.flatMap(({ name, passed, total }) => (total ? `${name} ${passed ?? 0}/${total}` : [])).join(", ") || event.evidence.status}`,
      ];
    case "checked":
      return [
        `    examples of ${event.function} ${event.passed}/${event.total}${event.problem ? `: ${event.problem}` : ""}`,
      ];
    case "evaluated":
      return event.evidence.gates.map(
        ({ status, name, message }) => `  ${status} ${name}${status === "Pass" ? "" : `: ${message}`}`,
      );
    default:
      return [];
  }
}

export async function run(wanted: string, flags: RunFlags): Promise<boolean> {
  const project = await folderProject(flags.project);
  const module = await findModule(project, wanted);
  const { diagnostics } = await readModule(project, module);
  report(diagnostics, flags);
  if (diagnostics.some(isError)) return false;

  const workspace = new Workspace({
    project,
    models: modelsOf(flags),
    onEvent: (_, event) => progressOf(event).forEach(note),
  });
  const { id, finished } = await workspace.start(module);
  process.once("SIGINT", () => workspace.cancel(id));
  const { outcome, reason } = await finished;
  say(`${outcome} ${id}${reason === undefined ? "" : `: ${reason}`}`);
  if (workspace.problems.length > 0) throw new Error(workspace.problems.join("; "));
  if (outcome === "Accepted") note(`To write its files, run \`myxo lc apply ${id}\` in the project.`);
  return outcome === "Accepted";
}

export async function apply(id: string, flags: Flags): Promise<boolean> {
  const workspace = new Workspace({ project: await folderProject(flags.project) });
  await workspace.refreshHistory();
  try {
    const written = await workspace.apply(id);
    say(written.map((file) => `wrote ${file}`).join("\n") || "The project has these files already.");
    return true;
  } catch (thrown) {
    if (!(thrown instanceof ProjectError) || thrown.code === "unknown-run") throw thrown;
    note(`myxo: ${thrown.message}`);
    if (thrown.code === "conflict") note("Nothing was written. Look at what changed, then run the module again.");
    return false;
  } finally {
    workspace.problems.forEach(note);
  }
}

export async function create(name: string, flags: NewFlags): Promise<boolean> {
  const { project, template, description, example: examples, folder, dryRun } = flags;
  const request = {
    name,
    template,
    description,
    examples,
    folder: folder === "." ? "" : folder.replace(/(?<=.)\/$/, ""),
  };
  const { files } = await (dryRun ? planModule : createModule)(await folderProject(project), request);
  for (const file of files) say(`${dryRun ? "would write" : "wrote"} ${file.path}`);
  return true;
}
