// Makes a module from a template, where discovery will find it and where nothing is yet.
import { checkModule } from "../flow/check-module.js";
import { loadCore } from "../language/core.js";
import type { Project } from "../language/types.js";
import { discover, folderProblem, MAX_MODULES } from "./discovery.js";
import { ProjectError } from "../flow/errors.js";
import { joinPath } from "../language/files.js";
import { fromExamples, type Wish } from "./from-examples.js";
import { withLock } from "./lock.js";
import { isError } from "./modules.js";
import { templates } from "./templates.js";
import { writeAll } from "./transaction.js";

export interface NewModule extends Wish {
  name: string;
  /** By default "function" if there is a `description` or an example, which only that takes, and otherwise "empty". */
  template?: keyof typeof templates | "function";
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
  const isDescribed = (request.description ?? request.examples) !== undefined;
  const { name, template = isDescribed ? "function" : "empty", folder = "Synthesis" } = request;
  if (template !== "function" && !Object.hasOwn(templates, template)) {
    throw new TypeError(`\`template\` must be one of: function, ${Object.keys(templates).join(", ")}`);
  }
  if (isDescribed && template !== "function")
    throw new TypeError('only the template "function" takes a description and examples');
  const core = await loadCore();
  const { spec, flow, tests } = template === "function" ? await fromExamples(name, request) : templates[template](name);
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
    ...(tests === undefined ? [] : [{ path: `${module}.test.js`, content: tests }]),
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
