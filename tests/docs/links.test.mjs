// Every link in the manual and the tour leads to a file of the repository, and to a heading that the file has.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { articleOf } from "../../web/plugins/markdown.ts";
import { filesIn, PAGES, read, ROOT, tokensIn } from "./pages.mjs";

const anchors = new Map();

async function leadsSomewhere(href, from) {
  const target = new URL(href, new URL(from, ROOT));
  const file = fileURLToPath(target);
  if (!existsSync(file)) return false;
  if (!target.hash) return true;
  if (!anchors.has(file))
    anchors.set(
      file,
      (await articleOf(file)).map(({ id }) => id),
    );
  return anchors.get(file).includes(decodeURIComponent(target.hash.slice(1)));
}

test.for([...PAGES.map(({ path }) => path), ...filesIn("web/tour/lessons/", /\.md$/)])(
  "the links of %s",
  async (path) => {
    const broken = [];
    for (const { href } of tokensIn(read(path))) {
      if (href && !/^(?:\w+:|#\/)/.test(href) && !(await leadsSomewhere(href, path))) broken.push(href);
    }
    expect(broken).toEqual([]);
  },
);

test("the README's table lists every page of the manual", () => {
  const listed = Array.from(read("README.md").matchAll(/^\| \[.+?\]\((.+?)\) \|/gm), ([, path]) => path);
  expect(listed.sort()).toEqual(["SECURITY.md", ...filesIn("docs/", /\.md$/)].sort());
});
