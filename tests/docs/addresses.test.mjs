// Every address that a released manual had still leads to a heading, and so does each link from the site's pages.
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { currentPathOf } from "../../web/manual/moved.ts";
import { articleOf, manualNameOf } from "../../web/plugins/markdown.ts";
import { PAGES, read, ROOT } from "./pages.mjs";

const addresses = new Set();
for (const file of PAGES.map(({ path }) => fileURLToPath(new URL(path, ROOT))).filter(manualNameOf)) {
  addresses.add(manualNameOf(file));
  for (const { id } of await articleOf(file)) addresses.add(`${manualNameOf(file)}/${id}`);
}

test.for(Object.entries(JSON.parse(read("tests/docs/released-addresses.json"))))(
  "the released chapter %s and its sections are found",
  ([chapter, sections]) => {
    const released = [chapter, ...sections.map((section) => `${chapter}/${section}`)];
    expect(released.filter((path) => !addresses.has(currentPathOf(path)))).toEqual([]);
  },
);

test.for([
  ["concurrency/limits", "language/limits-of-tasks"],
  ["embedding/natives", "embedding/capabilities"],
  ["models/results", "measurements/model-scores"],
  ["lc/no-such-section", "models-and-lc/lc"],
])("%s leads to %s", ([old, current]) => {
  expect(currentPathOf(old)).toBe(current);
});

test("no address of today is sent elsewhere", () => {
  expect([...addresses].filter((path) => currentPathOf(path) !== path)).toEqual([]);
});

test("the site's pages link to today's addresses", () => {
  const files = readdirSync(new URL("web/", ROOT), { recursive: true }).filter((name) => name.endsWith(".tsx"));
  const links = files.flatMap((name) =>
    Array.from(read(`web/${name}`).matchAll(/"#\/manual\/(.+?)"/g), ([, path]) => path),
  );
  expect(links.filter((path) => !addresses.has(path))).toEqual([]);
});
