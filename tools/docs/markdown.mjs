// Reads the repository's files, and writes Markdown tables.
import { readFileSync } from "node:fs";

export const ROOT = new URL("../../", import.meta.url);

export const read = (path) => readFileSync(new URL(path, ROOT), "utf8").replaceAll("\r\n", "\n");

export const code = (text) => `\`${text}\``;

export function table(headings, rows) {
  const cell = (text) => text.replaceAll("|", "\\|").replace(/\.$/, "");
  return [headings, headings.map(() => "---"), ...rows].map((cells) => `| ${cells.map(cell).join(" | ")} |`).join("\n");
}
