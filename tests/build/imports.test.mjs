// The lint of imports finds each kind of fault.
import { expect, test } from "vitest";

import { importFaults } from "../../tools/build/imports.mjs";

const faultsIn = (files) => importFaults(new Map(Object.entries(files)));

test("an import may point down", () => {
  expect(faultsIn({ "wasm/run/a.ts": 'import { b } from "../engine/b.js";', "wasm/engine/b.ts": "" })).toEqual([]);
});

test.each([
  [
    "an include that points up",
    { "core/myxo/object/a.h": '#include "myxo/vm/b.h"', "core/myxo/vm/b.h": "" },
    "higher layer",
  ],
  [
    "a type from a worker",
    { "wasm/run/a.ts": 'import type { B } from "../../worker/lc/b.js";', "worker/lc/b.ts": "" },
    "higher layer",
  ],
  ["a lazy import that points up", { "wasm/base/a.ts": 'import("../run/b.js")', "wasm/run/b.ts": "" }, "higher layer"],
  ["a cycle of files", { "wasm/run/a.ts": 'import "./b.js";', "wasm/run/b.ts": 'import "./a.js";' }, "cycle"],
  [
    "a cycle of the site's folders",
    { "web/x/a.ts": 'import "../y/b";', "web/y/b.ts": 'import "../x/c";', "web/x/c.ts": "" },
    "cycle",
  ],
  ["a loose file", { "wasm/a.ts": "" }, "no layer"],
])("it finds %s", (_, files, words) => {
  expect(faultsIn(files)).toEqual([expect.stringContaining(words)]);
});
