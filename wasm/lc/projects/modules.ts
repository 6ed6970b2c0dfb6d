// Reads one module's files from a project, and checks them.
import { messageOf } from "../../errors.js";
import { checkModule } from "../check-module.js";
import { loadCore } from "../core.js";
import { allEvaluators } from "../registry.js";
import type { Diagnostic, Evaluator, Project, Sources } from "../types.js";
import { ProjectError } from "./errors.js";
import { FileTooLarge, maxFileBytes } from "./files.js";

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

function unreadable(file: string, thrown: unknown): Diagnostic {
  return {
    severity: "error",
    code: thrown instanceof FileTooLarge ? "SOURCE_TOO_LARGE" : "SOURCE_READ",
    message: messageOf(thrown),
    hint: "a module is Name.lcspec and Name.lcflow in one folder, each UTF-8 text of at most 128 KiB",
    file,
    line: 1,
    column: 1,
    endLine: 1,
    endColumn: 1,
    excerpt: "",
  };
}

export async function readModule(
  project: Project,
  path: string,
  evaluators: readonly Evaluator[] = [],
): Promise<ProjectModule> {
  const problem = (await loadCore()).pathProblem(`${path}.lcspec`);
  if (problem !== undefined) throw new ProjectError("bad-path", `${JSON.stringify(path)} is no module: ${problem}`);
  const name = path.slice(path.lastIndexOf("/") + 1);
  const folder = path.slice(0, -name.length);
  const failures: Diagnostic[] = [];

  const read = async (ending: string, isRequired: boolean): Promise<string | undefined> => {
    try {
      const text = await project.read(path + ending, maxFileBytes);
      if (text === undefined && isRequired) throw new Error(`${path}${ending} is missing`);
      return text;
    } catch (thrown) {
      failures.push(unreadable(path + ending, thrown));
      return undefined;
    }
  };

  const spec = await read(".lcspec", true);
  const flow = await read(".lcflow", true);
  const tests: Sources["tests"] = {};
  for (const ending of new Set(allEvaluators(evaluators).flatMap(({ testSuffix }) => testSuffix ?? []))) {
    const text = await read(ending, false);
    if (text !== undefined) tests[ending] = text;
  }
  if (spec === undefined || flow === undefined || failures.length > 0) {
    return { path, name, sources: undefined, diagnostics: failures };
  }
  const diagnostics = await checkModule({ spec, flow, name, evaluators });
  return {
    path,
    name,
    sources: { spec, flow, tests },
    diagnostics: diagnostics.map((diagnostic) => ({ ...diagnostic, file: folder + (diagnostic.file ?? name) })),
  };
}
