// No block of code in the manual goes untested in silence: the tests beside this one take it, or it is listed here.
import { expect, test } from "vitest";
import { BLOCKS, isBrowserProgram, isMyxoSession, isNodeProgram, isNpmSession, isScript, read } from "./pages.mjs";

const TESTED_HERE = [isScript, isNodeProgram, isBrowserProgram, isMyxoSession, isNpmSession];

/** Each takes the blocks of its page that open so. `runBy` reads them from the page; else `why` says why nothing does. */
const LISTED = [
  { path: "docs/command-line.md", opens: "$ ", runBy: "tests/cli/manual.test.mjs" },
  { path: "README.md", opens: "{", runBy: "tests/gateway/real-servers.mjs" },
  { path: "docs/gateway.md", opens: "{", runBy: "tests/gateway/config.test.mjs" },
  { path: "docs/gateway.md", opens: "myxo ", why: "tests/gateway runs each command, with servers of its own" },
  { path: "docs/gateway.md", opens: "import { Client", runBy: "tests/temporal/workflow.test.mjs" },
  { path: "docs/models-and-lc.md", opens: "work = ", runBy: "tests/lc/defining.test.mjs" },
  { path: "docs/internals.md", opens: "tools=", why: "it is the whole build, with the options of tools/build" },
];

const covers = ({ path, opens }, block) => block.path === path && block.source.startsWith(opens);

test("every block is tested or listed", () => {
  const isCovered = (block) => TESTED_HERE.some((takes) => takes(block)) || LISTED.some((row) => covers(row, block));
  expect(BLOCKS.filter((block) => !isCovered(block)).map(({ path, title }) => `${path}: ${title}`)).toEqual([]);
});

test.for(LISTED)("the entry for $path is still true", (row) => {
  expect(BLOCKS.some((block) => covers(row, block))).toBe(true);
  if (!row.why) expect(read(row.runBy)).toContain(row.path);
});
