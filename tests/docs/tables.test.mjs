// The manual's generated tables are fresh, and its table of error codes lists exactly those in the source.
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { regenerated, REGIONS } from "../../tools/docs/tables.mjs";
import { read, ROOT } from "./pages.mjs";

test.for(Object.keys(REGIONS))("the generated tables of %s are fresh", async (path) => {
  expect(read(path), "run `node tools/docs/tables.mjs`").toBe(await regenerated(path));
});

/** LC, the models and `migrate` have tables of their own, and the grammar's rules are named as codes are. */
const OTHER_SOURCES = /^wasm\/(?:lc|ai)\/|\/(?:migrate|grammar)\.cpp$/;
const NOT_CODES = ["myxo-receipt", "not-equal", "keyword-only"];

const matches = (text, pattern) => Array.from(text.matchAll(pattern), ([, match]) => match);

test("the table of error codes lists exactly those in the source", () => {
  const source = ["core/base/", "core/myxo/", "wasm/"]
    .flatMap((folder) => readdirSync(new URL(folder, ROOT), { recursive: true }).map((name) => folder + name))
    .filter((path) => /\.(?:cpp|h|ts)$/.test(path) && !OTHER_SOURCES.test(path))
    .map(read)
    .join("\n");
  const [, section] = /^## Error codes$([^]*?)^## /m.exec(read("docs/language.md"));
  const cells = matches(section, /^\|[^|]*\|([^|]*)\|/gm).join();
  const listed = new Set(matches(cells, /`([a-z-]+)`/g));

  // The source has no list of codes. One is a hyphenated literal, or a single word that follows its kind.
  const raised = [...matches(source, /"([a-z]+(?:-[a-z]+)+)"/g), ...matches(source, /FaultKind::\w+,\s*"([a-z]+)"/g)];
  expect(raised.filter((code) => !listed.has(code) && !NOT_CODES.includes(code))).toEqual([]);
  expect([...listed].filter((code) => !source.includes(`"${code}"`))).toEqual([]);
});
