// Lays timings out as a Markdown table, a line at a time, so that each row can be shown as soon as it is measured.
import { BASELINE } from "./engines.mjs";

const COLUMN_WIDTH = 14;

export const line = ([label, ...cells]) =>
  `| ${[label.padEnd(COLUMN_WIDTH), ...cells.map((cell) => cell.padStart(COLUMN_WIDTH))].join(" | ")} |`;

export function headerOf(titles) {
  const rule = "-".repeat(COLUMN_WIDTH - 1);
  return `${line(titles)}\n${line(titles.map((_, column) => rule + (column === 0 ? "-" : ":")))}`;
}

export const formatTime = ({ median, spread }) => `${median.toFixed(1)} (${Math.round(spread * 100)}%)`;
const ratio = (timings, name) => timings[name].median / timings[BASELINE].median;
const geometricMean = (values) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

export class Table {
  #timed;
  #compared;

  constructor(engineNames) {
    this.#timed = engineNames;
    this.#compared = engineNames.includes(BASELINE) ? engineNames.filter((name) => name !== BASELINE) : [];
  }

  get hasRatios() {
    return this.#compared.length > 0;
  }

  header() {
    return headerOf([
      "Program",
      ...this.#timed.map((name) => `${name} ms`),
      ...this.#compared.map((name) => `${name} / ${BASELINE}`),
    ]);
  }

  row(programName, timings) {
    const times = this.#timed.map((name) => formatTime(timings[name]));
    return line([programName, ...times, ...this.#compared.map((name) => ratio(timings, name).toFixed(2))]);
  }

  meanRow(allTimings) {
    const means = this.#compared.map((name) => geometricMean(allTimings.map((timings) => ratio(timings, name))));
    return line(["Geometric mean", ...this.#timed.map(() => ""), ...means.map((mean) => mean.toFixed(2))]);
  }
}
