// Renames and deletes a module's own files: its contract, its flow and its tests. What it wrote is not touched.
import { allEvaluators } from "../evaluators/registry.js";
import { checkModule } from "../flow/check-module.js";
import { ProjectError } from "../flow/errors.js";
import { loadCore } from "../language/core.js";
import { joinPath, MAX_FILE_BYTES } from "../language/files.js";
import type { Evaluator, Project } from "../language/types.js";
import { withLock } from "./lock.js";
import { isError } from "./modules.js";
import { writeAll } from "./transaction.js";

const [SPEC, FLOW] = [".lcspec", ".lcflow"];

const endingsOf = (evaluators: readonly Evaluator[] | undefined): Set<string> =>
  new Set([SPEC, FLOW, ...allEvaluators(evaluators).flatMap(({ testSuffix }) => testSuffix ?? [])]);

export const nameOf = (module: string): string => module.slice(module.lastIndexOf("/") + 1);

async function removeFiles(project: Project, module: string, endings: Iterable<string>): Promise<void> {
  for (const ending of endings) await project.remove(module + ending);
}

export function deleteModuleFiles(project: Project, module: string, evaluators?: readonly Evaluator[]): Promise<void> {
  return withLock(project, () => removeFiles(project, module, endingsOf(evaluators)));
}

/** Gives the new path. The files stay in their folder, and the old ones go only once the new ones are written. */
export async function renameModuleFiles(
  project: Project,
  module: string,
  name: string,
  evaluators?: readonly Evaluator[],
): Promise<string> {
  const core = await loadCore();
  const refuse = (why: string) =>
    new ProjectError("bad-name", `a module can't be named ${JSON.stringify(name)}: ${why}`);
  const problem = core.moduleNameProblem(name);
  if (problem !== undefined) throw refuse(problem);
  const target = joinPath(module.split("/").slice(0, -1).join("/"), name);
  if (target === module) return module;

  return withLock(project, async () => {
    const before = new Map<string, string>();
    for (const ending of endingsOf(evaluators)) {
      const text = await project.read(module + ending, MAX_FILE_BYTES);
      if (text !== undefined) before.set(ending, text);
    }
    const after = new Map(
      [...before].map(([ending, text]) => [ending, [SPEC, FLOW].includes(ending) ? core.renamed(text, name) : text]),
    );
    const errorsIn = async (files: Map<string, string>, name: string) =>
      (await checkModule({ spec: files.get(SPEC) ?? "", flow: files.get(FLOW) ?? "", name, evaluators })).filter(
        isError,
      );
    // A legal name can still be a keyword, or one of the flow's variables.
    const errors = await errorsIn(after, name);
    if (errors.length > (await errorsIn(before, nameOf(module))).length) throw refuse(errors[0].message);

    await writeAll(
      project,
      Array.from(after, ([ending, text]) => ({ path: target + ending, before: null, after: text })),
    );
    await removeFiles(project, module, before.keys());
    return target;
  });
}
