// Changes several files, or none. Whoever else edits one of them meanwhile keeps their edit.
import { messageOf } from "../../base/errors.js";
import type { Project } from "../language/types.js";
import { ProjectError } from "../flow/errors.js";
import { MAX_FILE_BYTES } from "../language/files.js";

export interface Change {
  path: string;
  /** Null if the file is absent, which is not the same as empty. */
  before: string | null;
  after: string;
}

const textAt = async (project: Project, path: string): Promise<string | null> =>
  (await project.read(path, MAX_FILE_BYTES)) ?? null;

/** Throws unless every file is still as it was `before`. */
async function expectUnchanged(project: Project, changes: Change[]): Promise<void> {
  const reasons = new Map<string, string>();
  for (const { path, before } of changes) {
    try {
      if ((await textAt(project, path)) === before) continue;
      reasons.set(path, `${path} ${before === null ? "exists already" : "has changed since it was read"}`);
    } catch (thrown) {
      reasons.set(path, messageOf(thrown));
    }
  }
  if (reasons.size > 0) {
    throw new ProjectError("conflict", [...reasons.values()].join("; "), { paths: [...reasons.keys()] });
  }
}

/** Says whether the file is as it was before. */
async function undo(project: Project, { path, before, after }: Change): Promise<boolean> {
  try {
    if ((await textAt(project, path)) !== after) return false;
    await (before === null ? project.remove(path) : project.write(path, before));
    return true;
  } catch {
    return false;
  }
}

/** Gives the paths that it wrote. The caller holds the project's lock. */
export async function writeAll(project: Project, changes: Change[]): Promise<string[]> {
  await expectUnchanged(project, changes);
  const written: Change[] = [];
  for (const change of changes.filter(({ before, after }) => before !== after)) {
    try {
      await expectUnchanged(project, [change]);
      await project.write(change.path, change.after);
      written.push(change);
    } catch (cause) {
      const paths: string[] = [];
      for (const done of written) if (!(await undo(project, done))) paths.push(done.path);
      if (cause instanceof ProjectError && paths.length === 0) throw cause;
      const state = paths.length === 0 ? "No file was changed" : `These were not put back: ${paths.join(", ")}`;
      throw new ProjectError("write-failed", `can't write ${change.path}: ${messageOf(cause)}. ${state}`, {
        cause,
        paths,
      });
    }
  }
  return written.map(({ path }) => path);
}
