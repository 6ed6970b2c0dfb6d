// Keeps README.md, docs/embedding.md, docs/lc.md and SECURITY.md true.
// - Each ```js block is a whole program, run in a project of its own. It prints exactly the ```text block after it.
// - Each test that SECURITY.md names exists, and it names every attack.
import { readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";

import { node, root, scratchProject } from "./support.mjs";

const read = (file) => readFileSync(path.join(root, file), "utf8").replaceAll("\r\n", "\n");

describe.each(["README.md", "docs/embedding.md", "docs/lc.md", "SECURITY.md"])("%s", (page) => {
  const text = read(page);
  const programs = Array.from(text.matchAll(/^```js\n([^]*?)^```\n+(?:```text\n([^]*?)^```$)?/gm), (match) => ({
    line: text.slice(0, match.index).split("\n").length,
    source: match[1],
    printed: match[2],
  }));

  test("has programs", () => expect(programs).not.toEqual([]));

  test.each(programs)("the program at line $line", async ({ source, printed }) => {
    const cwd = scratchProject({ "host.mjs": source });
    const result = await node(["host.mjs"], { cwd, env: { ...process.env, FORCE_COLOR: "0" } });
    expect(result).toMatchObject({ stderr: "", stdout: printed, status: 0 });
  });
});

describe("the tests that SECURITY.md names", () => {
  // In a table's last cell: `a name`, which is in attacks.test.mjs, or file.test.mjs: `a name`.
  const cited = Array.from(read("SECURITY.md").matchAll(/\| (?:(\S+\.test\.mjs): )?`([^`]+)` \|$/gm), (match) => ({
    file: match[1] ?? "attacks.test.mjs",
    name: match[2],
  }));

  test("exist", () => {
    expect(cited.filter(({ file, name }) => !read(`tests/embedding/${file}`).includes(`"${name}`))).toEqual([]);
  });

  test("include every attack", () => {
    const attacks = Array.from(
      read("tests/embedding/attacks.test.mjs").matchAll(/ test\("(.+?)"/g),
      ([, name]) => name,
    );
    expect(cited.map(({ name }) => name)).toEqual(expect.arrayContaining(attacks));
  });
});
