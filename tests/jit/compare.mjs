// `node tests/jit/compare.mjs COUNT [FIRST_SEED]`: generated programs, compiled and interpreted.
import { compare } from "./differences.mjs";
import { watchCompiling } from "./modules.mjs";

const MOST_SHOWN = 3;
const [count, first = 0] = process.argv.slice(2).map(Number);
const { sizes, failures } = watchCompiling();
let differing = 0;
for (let seed = first; seed < first + count; seed++) {
  const { isSame, source, ...rest } = await compare(seed);
  if (!isSame && ++differing <= MOST_SHOWN) console.log(`Seed ${seed}\n${source}\n${JSON.stringify(rest, null, 1)}`);
}
console.log(`${count} programs: ${differing} differ. ${sizes.length} modules compiled, and ${failures.length} did not`);
process.exitCode = differing + failures.length > 0 ? 1 : 0;
