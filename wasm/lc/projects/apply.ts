// Writes an accepted run's files into its project. Whether its evidence still holds is the core's to say.
import { loadCore } from "../language/core.js";
import { allEvaluators } from "../evaluators/registry.js";
import type { Evaluator, Project, RunRecord } from "../language/types.js";
import { ProjectError } from "../flow/errors.js";
import { joinPath } from "../language/files.js";
import { withLock } from "./lock.js";
import { checkRecord } from "../flow/records.js";
import { type Change, writeAll } from "./transaction.js";

export interface ApplyOptions {
  /** Those that the run had besides the built-in ones. */
  evaluators?: readonly Evaluator[];
}

/** Each file of a run's candidate beside its baseline, by its path in the project: what a diff shows. */
export function changesOf({ checkout = "", baseline, files }: RunRecord): Change[] {
  return Object.entries(files).map(([path, after]) => ({
    path: joinPath(checkout, path),
    before: baseline[path] ?? null,
    after,
  }));
}

/** Writes all of the files that differ, or none, and gives their paths in the project. Rejects with a ProjectError. */
export async function applyRun(project: Project, record: RunRecord, options: ApplyOptions = {}): Promise<string[]> {
  checkRecord(record);
  const run = `run ${record.id}`;
  if (record.outcome !== "Accepted") {
    throw new ProjectError("not-accepted", `${run} is ${record.outcome}, and only an Accepted run can be applied`);
  }
  if (record.appliedAt !== undefined) throw new ProjectError("already-applied", `${run} has been applied already`);
  if (record.project !== project.id) {
    throw new ProjectError("other-project", `${run} belongs to ${record.project}, not to ${project.id}`);
  }

  const core = await loadCore();
  const staleness = core.evidenceProblem(record, allEvaluators(options.evaluators));
  if (staleness !== undefined) throw new ProjectError("stale-evidence", `${run} can't be applied: ${staleness}`);

  const changes = changesOf(record);
  for (const { path } of changes) {
    const problem = core.pathProblem(path);
    if (problem !== undefined) throw new ProjectError("bad-path", `can't write ${JSON.stringify(path)}: ${problem}`);
  }
  return withLock(project, () => writeAll(project, changes));
}
