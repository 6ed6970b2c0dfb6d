// Lets one change at a time be made to a project.
import type { Project } from "../language/types.js";

/** A project that other processes or tabs can reach too. */
export interface SharedProject extends Project {
  /** Keeps the others out while `work` runs. */
  exclusively<T>(work: () => Promise<T>): Promise<T>;
}

const isShared = (project: Project): project is SharedProject => "exclusively" in project;

/** By project id, the last in line. */
const lines = new Map<string, Promise<unknown>>();

export async function withLock<T>(project: Project, work: () => Promise<T>): Promise<T> {
  const start = (): Promise<T> => (isShared(project) ? project.exclusively(work) : work());
  const turn = (lines.get(project.id) ?? Promise.resolve()).then(start, start);
  lines.set(project.id, turn);
  try {
    return await turn;
  } finally {
    if (lines.get(project.id) === turn) lines.delete(project.id);
  }
}
