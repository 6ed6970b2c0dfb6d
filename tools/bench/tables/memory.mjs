// Peak memory against live data, for a script that keeps some records and goes on replacing them.
import { loadedEngine } from "../../../dist/wasm/engine/load.js";
import { loaded, runMyxo } from "../hosted/engines.mjs";
import { callInNewProcess } from "../hosts.mjs";
import { printHeader, printRow } from "../table.mjs";

const RECORDS = 50_000;
const REPLACEMENTS = 20 * RECORDS;

const inMyxo = (replacements) => `seed kept = []
for each i in range(${RECORDS}) { push(kept, { id: i, name: "customer {i}", tags: [i, i + 1] }) }
for each n in range(${replacements}) {
  seed i = n * 7919 % ${RECORDS}
  kept[i] = { id: i, name: "customer {i}", tags: [i, i + 1] }
}`;

const IN_LUA = `local kept, peak = {}, 0
for n = 0, ${RECORDS + REPLACEMENTS} - 1 do
  local i = n < ${RECORDS} and n or n * 7919 % ${RECORDS}
  kept[i + 1] = { id = i, name = "customer " .. i, tags = { i, i + 1 } }
  peak = math.max(peak, collectgarbage("count"))
end
collectgarbage()
return peak / collectgarbage("count")`;

/** It needs an engine whose memory no earlier run has grown. */
export async function measureMemory() {
  await runMyxo("");
  const memorySize = () => loadedEngine().bindings.HEAPU8.length;
  const before = memorySize();
  const { peakBytes: peak } = (await runMyxo(inMyxo(REPLACEMENTS))).usage;
  const grown = memorySize() - before;
  // Building the records makes no garbage, so this peak is the live data.
  const { peakBytes: live } = (await runMyxo(inMyxo(0))).usage;
  return { live, peak, grown };
}

export async function reportMemory() {
  printHeader("Memory", "live MB", "peak MB", "peak / live", "lua's ratio");
  const { live, peak, grown } = await callInNewProcess("./tables/memory.mjs", "measureMemory");
  const luaRatio = await (await loaded("lua"))(IN_LUA);
  const cells = (bytes) => [(live / 1e6).toFixed(1), (bytes / 1e6).toFixed(1), (bytes / live).toFixed(2)];
  printRow("charged", ...cells(peak), luaRatio.toFixed(2));
  printRow("WebAssembly's", ...cells(grown), "");
}
