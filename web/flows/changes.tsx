// What Apply would write: each of a run's files against the project's file as the run found it.
import { structuredPatch, type StructuredPatchHunk } from "diff";
import { type Change, changesOf, type RunRecord } from "myxo-wasm/lc";
import { useMemo, useState } from "preact/hooks";

/** Finding the shortest diff is quadratic. Past this many edits, a file is shown as replaced. */
const MAX_EDITS = 1000;
const LINES_AT_FIRST = 1000;
const ROW_KINDS: Record<string, string> = { "+": "added", "-": "removed", "@": "muted", "\\": "muted" };

/** Characters that have no shape, reorder the text, or end a comment where no line is seen to end. */
const UNSEEN = /(?!\t)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

function withUnseenNamed(line: string): string {
  return line.replace(UNSEEN, (mark) => `<U+${mark.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}>`);
}

function linesOfHunk({ oldStart, oldLines, newStart, newLines, lines }: StructuredPatchHunk): string[] {
  return [`@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`, ...lines];
}

/** In the unified format. */
function diffLines({ path, before, after }: Change): string[] {
  const signed = (sign: string, text: string | null) =>
    text
      ? text
          .replace(/\n$/, "")
          .split("\n")
          .map((line) => sign + line)
      : [];
  const options = { context: 3, maxEditLength: MAX_EDITS };
  const patch = before ? structuredPatch(path, path, before, after, undefined, undefined, options) : undefined;
  return patch?.hunks.flatMap(linesOfHunk) ?? [...signed("-", before), ...signed("+", after)];
}

export function Changes({ record }: { record: RunRecord }) {
  const changes = useMemo(() => changesOf(record), [record]);
  if (changes.length === 0) return <p class="nothing">The run has no files.</p>;
  return (
    <div class="column changes">
      {changes.map((change) => (
        <FileChange key={change.path} change={change} />
      ))}
    </div>
  );
}

export function FileChange({ change }: { change: Change }) {
  const lines = useMemo(() => diffLines(change), [change]);
  const [shown, setShown] = useState(LINES_AT_FIRST);
  const count = (sign: string) => lines.filter((line) => line.startsWith(sign)).length;
  const tally = change.before === change.after ? "unchanged" : `+${count("+")} −${count("-")}`;
  return (
    <details open>
      <summary>
        <code>{change.path}</code> <small>{change.before === null ? `new, ${tally}` : tally}</small>
      </summary>
      <pre>
        {lines.slice(0, shown).map((line, index) => (
          <span key={index} class={ROW_KINDS[line.charAt(0)]}>
            {withUnseenNamed(line)}
          </span>
        ))}
      </pre>
      {lines.length > shown && (
        <button type="button" class="link" onClick={() => setShown(Infinity)}>
          Show all {lines.length} lines
        </button>
      )}
    </details>
  );
}
