// Writes an accepted run's files into its project. Whether its evidence still holds is the core's to say.
import { loadCore } from "../language/core.js";
import { allEvaluators } from "../evaluators/registry.js";
import type { Evaluator, Project, RunRecord, Sources } from "../language/types.js";
import { ProjectError } from "../flow/errors.js";
import { runFlow } from "../flow/run-flow.js";
import { readSources } from "../flow/sources.js";
import { memoryProject } from "./memory.js";
import { joinPath, MAX_FILE_BYTES } from "../language/files.js";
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

/** Whether the gates would judge by other files now than they did in the run. */
const isJudgedDifferently = (now: Sources, then: Sources): boolean =>
  now.spec !== then.spec ||
  Object.keys({ ...now.tests, ...then.tests }).some((ending) => now.tests[ending] !== then.tests[ending]);

/** Why the run's files don't pass the module's contract and tests as they are now, if they don't. */
async function presentFault(
  project: Project,
  record: RunRecord,
  { evaluators }: ApplyOptions,
): Promise<string | undefined> {
  const { module, checkout = "" } = record;
  const { sources: present, diagnostics } = await readSources(project, module, allEvaluators(evaluators));
  // A run may have been given its sources, with no module in the project.
  if (!present && (await project.read(`${module}.lcspec`, MAX_FILE_BYTES).catch(() => "")) !== undefined) {
    return diagnostics[0].message;
  }
  const sources = present ?? record.sources;
  if (!record.isImported && !isJudgedDifferently(sources, record.sources)) return undefined;

  const candidate = new Map(changesOf(record).map(({ path, after }) => [path, after]));
  const applied: Project = Object.assign(memoryProject(), {
    read: async (path: string, maxBytes: number) => candidate.get(path) ?? project.read(path, maxBytes),
  });
  const flow = (await loadCore()).evaluatingFlow(sources.spec, checkout);
  const { outcome, reason, evidence } = await runFlow({
    project: applied,
    module,
    sources: { ...sources, flow },
    evaluators,
  });
  if (outcome === "Accepted") return undefined;
  const gate = evidence?.gates.find(({ severity, status }) => severity === "hard" && status !== "Pass");
  return gate ? `the gate ${gate.name} is ${gate.status}: ${gate.message}` : reason;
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
  return withLock(project, async () => {
    const fault = await presentFault(project, record, options);
    if (fault !== undefined) {
      throw new ProjectError("stale-evidence", `${run} does not pass the contract and tests as they are now; ${fault}`);
    }
    return writeAll(project, changes);
  });
}
