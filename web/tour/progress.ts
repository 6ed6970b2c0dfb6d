// What the visitor has typed and solved in the tour. It outlasts a visit to another page, but not a reload.
import { signal } from "@preact/signals";
import { reportOf, type Run } from "../running/use-run";
import type { Lesson } from "./lesson";

/** By the lesson's name. */
export const edits = signal<Partial<Record<string, string>>>({});
export const solved = signal<ReadonlySet<string>>(new Set());

export function solves(run: Run | undefined, { task }: Lesson): boolean {
  const report = reportOf(run);
  return report?.error === null && !report.tests?.failed && run?.output.trim() === task.printed.source.trim();
}
