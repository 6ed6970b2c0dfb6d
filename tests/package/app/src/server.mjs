// A server's entry point. It has no top-level `await`, which CommonJS lacks.
import { folderProject } from "myxo-wasm/lc/node";

import { tryFlow } from "./flow.mjs";
import { tryScripts } from "./scripts.mjs";

Promise.all([tryScripts(), tryFlow(JSON.parse(process.argv[2])), folderProject(".")]).then(([scripts, flow]) =>
  console.log(JSON.stringify([scripts, flow])),
);
