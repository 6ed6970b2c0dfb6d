// `node tests/model/on-server.mjs URL SEEDS [MODULE...]`: runs the examples and the held-out contracts on a model server,
// once for each seed, as in `1,2,3`. MYXO_RECORDS names a folder to keep the records in.
// A MODULE such as `Slug.by-function` is that contract with the flow of that name in `flows/`.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { endpointModels } from "myxo-wasm/ai";
import { memoryProject, runFlow } from "myxo-wasm/lc";

import { root } from "../../tools/build/commands.mjs";
import { HELD_OUT } from "./held-out.mjs";

const filesIn = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(path.join(folder, name), "utf8")]));

const EXAMPLES = path.join(root, "examples/lc/Synthesis");
const OTHER_FLOWS = filesIn(path.join(root, "tests/model/flows"));
const [url, seeds, ...named] = process.argv.slice(2);

/** A flow has no seed of its own, so each request gets the next one. */
function seeded(seed) {
  const models = endpointModels({ url });
  let next = 1000 * seed;
  async function load(id, options) {
    const model = await models.load(id, options);
    return { ...model, generate: (request) => model.generate({ ...request, seed: next++ }) };
  }
  return { list: () => models.list(), load };
}

const others = Object.keys(OTHER_FLOWS).map((file) => path.parse(file).name);
for (const name of named.length > 0 ? named : [...readdirSync(EXAMPLES), ...Object.keys(HELD_OUT), ...others]) {
  const [module] = name.split(".");
  const files = { ...(HELD_OUT[module] ?? filesIn(path.join(EXAMPLES, module))) };
  if (name !== module) files[`${module}.lcflow`] = OTHER_FLOWS[`${name}.lcflow`];
  for (const seed of seeds.split(",")) {
    const project = memoryProject(files);
    const record = await runFlow({ project, module, models: seeded(Number(seed)) });
    const { iteration = 0, ms = 0 } = record.events.at(-1) ?? {};
    const replies = record.events.filter(({ type }) => type === "generated").length;
    const counts = record.evidence?.gates.flatMap(({ passed, total }) => (total ? `${passed}/${total}` : [])) ?? [];
    console.log(
      `${name}, seed ${seed}: ${record.outcome} in iteration ${iteration}, ${replies} replies, ${Math.round(ms / 1000)} s, ${counts.join(" ")}`,
    );
    if (process.env.MYXO_RECORDS)
      writeFileSync(path.join(process.env.MYXO_RECORDS, `${name}-${seed}.json`), JSON.stringify(record));
  }
}
