// Each test that SECURITY.md names exists, and it names every attack.
import { describe, expect, test } from "vitest";

import { read } from "./pages.mjs";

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
