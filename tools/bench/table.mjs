// Prints a Markdown table a line at a time, so that each row shows as soon as it is measured.

const LABEL_WIDTH = 16;
const COLUMN_WIDTH = 14;

export function printRow(label, ...cells) {
  console.log(`| ${[label.padEnd(LABEL_WIDTH), ...cells.map((cell) => cell.padStart(COLUMN_WIDTH))].join(" | ")} |`);
}

export function printHeader(label, ...titles) {
  console.log();
  printRow(label, ...titles);
  printRow("-".repeat(LABEL_WIDTH), ...titles.map(() => `${"-".repeat(COLUMN_WIDTH - 1)}:`));
}

export const formatMs = ({ median, spread }) => `${median.toFixed(1)} (${Math.round(spread * 100)}%)`;
export const formatMicroseconds = ({ median, spread }) => formatMs({ median: 1000 * median, spread });

export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
