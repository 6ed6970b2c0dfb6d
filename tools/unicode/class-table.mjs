// Rewrites core/base/unicode_class_table.inc from the Unicode data in Pyodide's Python.
import { writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const python = await loadPyodide();
const [version, ...runs] = python
  .runPython(
    `
import unicodedata
tests = [str.isalpha, str.isdecimal, str.isdigit, str.isnumeric, str.islower, str.isupper, str.isprintable, str.isspace]
classes = [sum(test(chr(point)) << bit for bit, test in enumerate(tests)) for point in range(0x110000)]
runs = [hex(point << 8 | each) for point, each in enumerate(classes) if point == 0 or each != classes[point - 1]]
" ".join([unicodedata.unidata_version, *runs])
`,
  )
  .split(" ");

const lines = runs.join(", ").match(/.{1,114}(?:,|$)/g);
writeFileSync(
  new URL("../../core/base/unicode_class_table.inc", import.meta.url),
  `// Unicode ${version}, written by tools/unicode/class-table.mjs. Each run is its first code point, then a byte of classes.\n` +
    `constexpr std::array<uint32_t, ${runs.length}> kClassRuns{\n${lines.map((line) => `    ${line.trim()}\n`).join("")}};\n`,
);
