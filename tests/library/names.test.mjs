// A page decides from a script's text whether to fetch the extended engine.
import { expect, test } from "vitest";

import { LIBRARY_NAME } from "../../dist/wasm/engine/load.js";
import { filesIn, read } from "../docs/pages.mjs";

const namesIn = (folder) =>
  filesIn(folder, /\.cpp$/).flatMap((path) => Array.from(read(path).matchAll(/\.name = "(\w+)"/g), ([, name]) => name));

test("the names that fetch it are those of the library, and no other builtin's", () => {
  const library = namesIn("core/myxo/library/");
  expect(library).toContain("from_csv");
  expect([...namesIn("core/myxo/builtins/"), ...library].filter((name) => LIBRARY_NAME.test(name))).toEqual(library);
});
