// Makes a module from a template, where discovery will find it and where nothing is yet.
import { checkModule } from "../flow/check-module.js";
import { loadCore } from "../language/core.js";
import type { Project } from "../language/types.js";
import { discover, folderProblem, MAX_MODULES } from "./discovery.js";
import { ProjectError } from "../flow/errors.js";
import { joinPath } from "../language/files.js";
import { withLock } from "./lock.js";
import { isError } from "./modules.js";
import { templates } from "./templates.js";
import { writeAll } from "./transaction.js";

export interface NewModule {
  name: string;
  /** By default "empty". */
  template?: keyof typeof templates;
  /** Where the module's own folder goes. By default "Synthesis"; the root is `""`. */
  folder?: string;
}

export interface ModulePlan {
  /** With no extension. */
  module: string;
  files: { path: string; content: string }[];
}

/** What `createModule` would write. Rejects as it would, and changes nothing. */
export async function planModule(project: Project, request: NewModule): Promise<ModulePlan> {
  const { name, template = "empty", folder = "Synthesis" } = request;
  if (!Object.hasOwn(templates, template)) {
    throw new TypeError(`\`template\` must be one of: ${Object.keys(templates).join(", ")}`);
  }
  const core = await loadCore();
  const { spec, flow } = templates[template](name);
  // A legal name can still be a keyword, or one of the template's variables.
  const nameProblem = core.moduleNameProblem(name) ?? (await checkModule({ spec, flow, name })).find(isError)?.message;
  if (nameProblem !== undefined) {
    throw new ProjectError("bad-name", `a module can't be named ${JSON.stringify(name)}: ${nameProblem}`);
  }

  const home = joinPath(folder, name);
  const module = joinPath(home, name);
  const placeProblem = (await folderProblem(home)) ?? core.pathProblem(`${module}.lcspec`);
  if (placeProblem !== undefined) {
    throw new ProjectError("bad-path", `a module can't go in ${JSON.stringify(home)}: ${placeProblem}`);
  }

  const files = [
    { path: `${module}.lcspec`, content: spec },
    { path: `${module}.lcflow`, content: flow },
  ];
  // Case is ignored because many disks ignore it.
  const taken = new Set((await project.list(home)).map((entry) => joinPath(home, entry.name).toLowerCase()));
  const clash = files.find(({ path }) => taken.has(path.toLowerCase()));
  if (clash) throw new ProjectError("already-exists", `${clash.path} exists already: choose another name or folder`);
  if ((await discover(project)).modules.length >= MAX_MODULES) {
    throw new ProjectError("too-large", `the project has ${MAX_MODULES} modules, which is the most that it may have`);
  }
  return { module, files };
}

export function createModule(project: Project, request: NewModule): Promise<ModulePlan> {
  return withLock(project, async () => {
    const plan = await planModule(project, request);
    const changes = plan.files.map(({ path, content }) => ({ path, before: null, after: content }));
    await writeAll(project, changes);
    return plan;
  });
}
