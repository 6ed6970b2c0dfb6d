// What the visitor has typed and solved in the tour, kept in this browser.
import * as v from "valibot";
import { clip } from "../../worker/playground/preview";
import { storedSignal } from "../components/stored";
import { reportOf, type Run } from "../running/use-run";
import type { Lesson } from "./lesson";

/** By the lesson's name. */
export const edits = storedSignal<Partial<Record<string, string>>>(
  "myxo.tour.edits",
  v.record(v.string(), v.string()),
  {},
);
export const solved = storedSignal<string[]>("myxo.tour.solved", v.array(v.string()), []);

/** How a run falls short of the task: nothing if it solves it, and undefined if it has not reached its end. */
export function shortfallOf(run: Run | undefined, { task }: Lesson): string | undefined {
  const report = reportOf(run);
  if (!run || report?.error !== null) return undefined;
  if (report.tests?.failed) return "A test still fails.";
  const linesOf = (text: string): string[] => (text.trim() === "" ? [] : text.trim().split("\n"));
  const [got, goal] = [linesOf(run.output), linesOf(task.printed.source)];
  const index = goal.findIndex((line, i) => line !== got[i]);
  if (index < 0) return got.length > goal.length ? `The output should end after \`${goal.at(-1)}\`.` : "";
  const found = got[index] === undefined ? "is missing" : `is \`${clip(got[index], 80)}\``;
  return `Line ${index + 1} of the output should be \`${goal[index]}\`, and ${found}.`;
}
