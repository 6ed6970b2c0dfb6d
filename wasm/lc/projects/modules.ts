// Reads one module's files from a project, and checks them.
import { checkModule } from "../flow/check-module.js";
import { loadCore } from "../language/core.js";
import { allEvaluators } from "../evaluators/registry.js";
import type { Diagnostic, Evaluator, Project, Sources } from "../language/types.js";
import { ProjectError } from "../flow/errors.js";
import { readSources } from "../flow/sources.js";

export interface ProjectModule {
  /** With no extension. It is the module's identity, so a module that moves starts a new history. */
  path: string;
  name: string;
  /** Undefined if a file could not be read. */
  sources: Sources | undefined;
  /** Each `file` is a path in the project. */
  diagnostics: Diagnostic[];
}

export const isError = ({ severity }: Diagnostic): boolean => severity === "error";

export async function readModule(
  project: Project,
  path: string,
  evaluators: readonly Evaluator[] = [],
): Promise<ProjectModule> {
  const problem = (await loadCore()).pathProblem(`${path}.lcspec`);
  if (problem !== undefined) throw new ProjectError("bad-path", `${JSON.stringify(path)} is no module: ${problem}`);
  const name = path.slice(path.lastIndexOf("/") + 1);
  const folder = path.slice(0, -name.length);
  const { sources, diagnostics: failures } = await readSources(project, path, allEvaluators(evaluators));
  if (!sources) return { path, name, sources, diagnostics: failures };
  const diagnostics = await checkModule({ ...sources, name, evaluators });
  return {
    path,
    name,
    sources,
    diagnostics: diagnostics.map((diagnostic) => ({ ...diagnostic, file: folder + (diagnostic.file ?? name) })),
  };
}
