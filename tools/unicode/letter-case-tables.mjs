// Rewrites core/base/letter_case_tables.inc from the Unicode data in this Node. The tables are kept in the repository
// so that `upper` and `lower` don't depend on which Node built the engine.
import { writeFileSync } from "node:fs";

const hex = (point) => `0x${point.toString(16).toUpperCase()}`;

function array(type, name, rows) {
  const lines = rows.join(", ").match(/.{1,110}(?:}(?:,|$))/g);
  return `constexpr std::array<${type}, ${rows.length}> ${name}{{\n${lines.map((line) => `    ${line.trim()}\n`).join("")}}};\n`;
}

function tables(name, convert) {
  const runs = [];
  const expansions = [];
  for (let point = 0; point <= 0x10ffff; point++) {
    const mapped = [...convert(String.fromCodePoint(point))].map((letter) => letter.codePointAt(0));
    const shift = mapped[0] - point;
    if (mapped.length > 1) {
      expansions.push(`{${hex(point)}, {${mapped.map(hex).join(",")}}}`);
    } else if (shift !== 0) {
      const run = runs.at(-1);
      const gap = run && point - (run.first + (run.count - 1) * run.stride);
      if (run?.shift === shift && (run.count === 1 ? gap <= 2 : gap === run.stride)) {
        Object.assign(run, { count: run.count + 1, stride: gap });
      } else {
        runs.push({ first: point, count: 1, stride: 1, shift });
      }
    }
  }
  const rows = runs.map(({ first, count, stride, shift }) => `{${hex(first)}, ${count}, ${stride}, ${shift}}`);
  return array("CaseRun", `k${name}Runs`, rows) + array("CaseExpansion", `k${name}Expansions`, expansions);
}

writeFileSync(
  new URL("../../core/base/letter_case_tables.inc", import.meta.url),
  `// Unicode ${process.versions.unicode} case mappings, written by tools/unicode/letter-case-tables.mjs.\n` +
    tables("Upper", (text) => text.toUpperCase()) +
    tables("Lower", (text) => text.toLowerCase()),
);
