// The results file of `myxo eval`, and its scoreboard as text.
import { appendFileSync, readFileSync } from "node:fs";
import { messageOf } from "../../wasm/base/errors.js";
import { type EvalRecord, lineOf, parseRecords } from "../eval/scoring/records.js";
import { COLUMNS, fraction, rowsOf, type Run, settingsOf } from "../eval/scoring/scoreboard.js";
import { TASK_SETS, type TaskSet } from "../eval/tasks/task.js";

function textOf(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch (thrown) {
    const isMissing = (thrown as NodeJS.ErrnoException).code === "ENOENT";
    throw new Error(`can't read ${file}: ${isMissing ? "there is no such file" : messageOf(thrown)}`, {
      cause: thrown,
    });
  }
}

export const readRecords = (file: string): EvalRecord[] => parseRecords(textOf(file), file);

/** Only ever appends. It makes the file at once, so that a path that can't be written costs no model time. */
export function openResults(file: string): { records: EvalRecord[]; add: (record: EvalRecord) => void } {
  appendFileSync(file, "");
  const text = textOf(file);
  const records = parseRecords(text, file);
  if (text !== "" && !text.endsWith("\n")) appendFileSync(file, "\n");
  return {
    records,
    add(record) {
      appendFileSync(file, lineOf(record));
      records.push(record);
    },
  };
}

function tableOf(set: TaskSet, runs: Run[]): string {
  const header = [`${set} tasks`, ...COLUMNS[set].map(({ title }) => title)];
  const sections = runs.map((run) => ({
    title: `${run.model} (${settingsOf(run)})`,
    rows: rowsOf(run).map((row) => [`  ${row.method}`, ...COLUMNS[set].map((column) => fraction(column.of(row)))]),
  }));
  const all = [header, ...sections.flatMap(({ rows }) => rows)];
  const widths = header.map((_, column) => all.reduce((most, cells) => Math.max(most, cells[column].length), 0));
  const lineFor = (cells: string[]): string =>
    cells.map((cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]))).join("  ");
  return [lineFor(header), ...sections.flatMap(({ title, rows }) => [title, ...rows.map(lineFor)])].join("\n");
}

export const scoreboardText = (runs: Run[]): string =>
  TASK_SETS.flatMap((set) => {
    const ofSet = runs.filter((run) => run.set === set);
    return ofSet.length > 0 ? tableOf(set, ofSet) : [];
  }).join("\n\n");
