// `myxo plan`.
import { MyxoError, type Plan, plan as planOf } from "../../wasm/index.js";
import { Exit } from "./exit.js";
import type { HostFlags, JsonFlag } from "./flags.js";
import { assumed, hostOf } from "./host.js";
import { errorLines } from "./show.js";
import { readScript } from "./sources.js";
import { aligned, bold, dim, green, note, red, say, toJson, yellow } from "./terminal.js";

function showBounds({ bounds }: Plan): void {
  const entries = Object.entries(bounds);
  const asks = entries.some(([, { unasked }]) => unasked !== undefined);
  const [heading = "", ...rows] = aligned([
    ["At most", "Calls", "Value", "If failed calls pay", ...(asks ? ["Unasked"] : [])],
    ...entries.map(([name, { calls, value, worstValue, unasked = worstValue }]) =>
      [name, calls, value, worstValue, ...(asks ? [unasked] : [])].map(String),
    ),
  ]);
  say([bold(heading)]);
  for (const row of rows) say(row);
  for (const [name, { notes }] of entries) for (const reason of notes) say([dim(`${name}: ${reason}`)]);
}

function showFlows({ flows = [] }: Plan): void {
  for (const { label, from, to, outcome } of flows)
    say(`"${label}", from ${from.join(", ")}, could reach ${to}: ${outcome}`);
}

function show(found: Plan): void {
  const list = (names: string[]): string => names.join(", ") || "nothing";
  say(`Declares    ${list(found.declared)}`);
  say(`Refers to   ${list(found.referenced)}`);
  const findings = [
    ["Undeclared", found.undeclared, red, "the fence will refuse each call"],
    ["Ungranted", found.ungranted, red, "the host doesn't grant it"],
    ["Unused", found.unused, yellow, "declared, but never referred to"],
    ["Unsafe", found.unsafe, red, "the fence can't bound what it does"],
  ] as const;
  for (const [label, names, colour, meaning] of findings) {
    if (names.length > 0) say([colour(label.padEnd(12) + list(names)), ` (${meaning})`]);
  }
  say("");
  if (Object.keys(found.bounds).length > 0) showBounds(found);
  else say("No run of it can call a capability.");
  say("");
  say([found.clean ? green("Clean.") : red("Not clean."), " The names are a preview; the fence enforces the bounds."]);
  for (const blindSpot of found.blindSpots) say([dim(`- ${blindSpot}`)]);
  showFlows(found);
}

export async function plan(given: string, flags: HostFlags & JsonFlag): Promise<boolean> {
  const { file, source, language } = await readScript(given);
  const options = { ...(await hostOf(flags, language)), file };
  try {
    // The command's own unsafe natives are flagged whichever host the script is meant for.
    const found = { ...planOf(source, assumed(options, flags)), unsafe: planOf(source, options).unsafe };
    if (flags.json) say(toJson(found, 2));
    else show(found);
    return found.clean;
  } catch (thrown) {
    if (!(thrown instanceof MyxoError)) throw thrown;
    note(errorLines(thrown));
    process.exitCode = Exit.misused;
    return false;
  }
}
