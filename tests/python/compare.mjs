// `node tests/python/compare.mjs COUNT [FIRST_SEED]`: generated programs, here and in Pyodide.
import { programFor } from "./generator.mjs";
import { differenceIn, loadPeer } from "./peer.mjs";

const MOST_SHOWN = 5;
const [count, first = 0] = process.argv.slice(2).map(Number);
const peer = await loadPeer();
let [differing, refused] = [0, 0];
for (let seed = first; seed < first + count; seed++) {
  const found = await differenceIn(programFor(seed), peer);
  if (found?.isRefused) refused++;
  else if (found && ++differing <= MOST_SHOWN)
    console.log(`Seed ${seed}\n${programFor(seed)}\nHere:\n${found.here}\nPyodide:\n${found.there}\n`);
}
console.log(`${count} programs: ${differing} differ, and ${refused} met a refusal or an int beyond 64 bits`);
process.exitCode = differing > 0 ? 1 : 0;
