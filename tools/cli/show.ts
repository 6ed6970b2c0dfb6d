// How errors and the living mesh look in a terminal.
import { formatError, type MyxoError } from "../../wasm/base/errors.js";
import type { Diagnostic, LivingMesh, ScriptError } from "../../wasm/types.js";
import { aligned, bold, countOf, type Line, note, red, yellow } from "./terminal.js";

const OPTION = /`(max[A-Z]\w+|timeoutMs|allowUnsafe)`/g;
const LONGEST_BAR = 30;

const asFlag = (_: string, option: string): string => `--${option.replace(/[A-Z]/g, "-$&").toLowerCase()}`;

export function errorLines(error: ScriptError | MyxoError | Diagnostic): Line {
  const colour = "severity" in error && error.severity === "warning" ? yellow : red;
  return formatError(error)
    .split("\n")
    .flatMap((line, index) => {
      if (index === 0) return [bold(line)];
      const [, gutter, marks] = /^( +\| +)(\^+)$/.exec(line) ?? [];
      if (gutter && marks) return ["\n", gutter, colour(marks)];
      // Here the host is the command, so a hint's option is a flag.
      return ["\n", line.startsWith("  help: ") ? line.replace(OPTION, asFlag) : line];
    });
}

export function traceMesh({ pathways, omittedPathways, memoized, omittedMemoized }: LivingMesh): void {
  const table = (title: string, rows: string[][], omitted: number): void => {
    note([bold(title)]);
    for (const line of aligned(rows)) note(`  ${line}`);
    if (omitted > 0) note(`  and ${omitted} more`);
  };
  const scale = Math.min(1, LONGEST_BAR / (pathways[0]?.strength ?? 1));
  const bar = (strength: number): string => "#".repeat(Math.ceil(strength * scale));
  table(
    pathways.length > 0 ? "Pathways, strongest first" : "No pathways",
    pathways.map(({ name, type, strength }) => [name, type, String(strength), bar(strength)]),
    omittedPathways,
  );
  if (memoized.length === 0) return;
  table(
    "Memoized agents",
    memoized.map(({ agent, hits, cachedResults }) => [agent, countOf(hits, "hit"), `${cachedResults} cached`]),
    omittedMemoized,
  );
}
