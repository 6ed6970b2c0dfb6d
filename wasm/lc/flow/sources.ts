// Reads a module's own files: its contract, its flow, and the test files that the evaluators look for.
import { messageOf } from "../../base/errors.js";
import { loadCore } from "../language/core.js";
import type { Diagnostic, Evaluator, Project, Sources } from "../language/types.js";
import { FileTooLarge, MAX_FILE_BYTES } from "../language/files.js";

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

/** `evaluators` must be all of them. With no `sources`, there is a diagnostic for each file that could not be read. */
export async function readSources(
  project: Project,
  path: string,
  evaluators: readonly Evaluator[],
): Promise<{ sources: Sources | undefined; diagnostics: Diagnostic[] }> {
  const problem = (await loadCore()).pathProblem(path);
  if (problem !== undefined) {
    return { sources: undefined, diagnostics: [unreadable(path, `the module's path is not allowed: ${problem}`)] };
  }
  const diagnostics: Diagnostic[] = [];

  const read = async (ending: string, isRequired: boolean): Promise<string | undefined> => {
    try {
      const text = await project.read(path + ending, MAX_FILE_BYTES);
      if (text === undefined && isRequired) throw new Error(`${path}${ending} is missing`);
      return text;
    } catch (thrown) {
      diagnostics.push(unreadable(path + ending, thrown));
      return undefined;
    }
  };

  const spec = await read(".lcspec", true);
  const flow = await read(".lcflow", true);
  const tests: Sources["tests"] = {};
  for (const ending of new Set(evaluators.flatMap(({ testSuffix }) => testSuffix ?? []))) {
    const text = await read(ending, false);
    if (text !== undefined) tests[ending] = text;
  }
  const isWhole = spec !== undefined && flow !== undefined && diagnostics.length === 0;
  return { sources: isWhole ? { spec, flow, tests } : undefined, diagnostics };
}
