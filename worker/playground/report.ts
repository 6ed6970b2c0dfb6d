// Cuts a run's result down to what a page can copy and draw at once. A ledger alone can fill the run's whole memory.
import type { Entry, LivingMesh, PendingCall, Plan, Result, ScriptError, TestReport } from "myxo-wasm";
import { describeOrigins } from "../../wasm/fence/labels";
import { clip, preview } from "./preview";
import type {
  ApprovalRequest,
  Budget,
  Counts,
  Ledger,
  LedgerRow,
  Report,
  ReportedError,
  Tests,
  Timeline,
} from "./protocol";

const ROWS_AT_EACH_END = 50;
const MOST_ROWS = 100;
const CELL_LENGTH = 240;
const PARAGRAPH_LENGTH = 2000;

/** A page's run is never resumed, so no call is still waiting once it has ended. */
const NEVER_APPROVED = "The run ended before it was approved, so it was never made.";

/** The page's names for the options that the engine's hints speak of. */
const LIMIT_NAMES = {
  timeoutMs: "Time",
  maxMemory: "Memory",
  maxOutput: "Output",
  maxSteps: "Steps",
  maxDepth: "Call depth",
};

interface Observations {
  timeline: Timeline;
  mesh: LivingMesh | undefined;
  bounds: Plan["bounds"];
}

export function toReport(result: Result, { timeline, mesh, bounds }: Observations): Report {
  const { error, value, audit, usage, tests } = result;
  return {
    error: error && toReportedError(error),
    value: value === null ? null : preview([value], PARAGRAPH_LENGTH),
    ledger: toLedger(audit),
    budgets: toBudgets(audit, bounds),
    timeline,
    mesh: mesh && topOf(mesh),
    tests: tests && toTests(tests),
    usage,
  };
}

export function toApprovalRequest(id: number, pending: PendingCall): ApprovalRequest {
  const { cap, args, amount, file, line } = pending;
  const leaving = pending.leaving && describeOrigins(pending.leaving);
  return { id, call: `${cap}(${preview(args, PARAGRAPH_LENGTH)})`, amount, file, line, leaving };
}

function toReportedError(error: ScriptError): ReportedError {
  const stack = error.stack.map((frame) => ({ ...frame, agent: frame.agent && clip(frame.agent, CELL_LENGTH) }));
  const reported = { ...error, message: clip(error.message, PARAGRAPH_LENGTH), stack };
  delete reported.value;
  return error.kind === "limit" ? inTermsOfThePage(reported) : reported;
}

function inTermsOfThePage(error: ReportedError): ReportedError {
  const [unit, size] = error.code === "max-output" ? ["KiB", 2 ** 10] : ["MiB", 2 ** 20];
  const message = error.message.replace(/(\d+) bytes/, (_, bytes) => `${Number((bytes / size).toFixed(1))} ${unit}`);
  const renamed = (hint: string, [option, name]: [string, string]) =>
    hint.replace(`\`${option}\``, `the ${name} limit`);
  return { ...error, message, hint: error.hint && Object.entries(LIMIT_NAMES).reduce(renamed, error.hint) };
}

function toLedger(audit: Entry[]): Ledger {
  const noCounts = (): Counts => ({ done: 0, refused: 0, failed: 0, pending: 0, unknown: 0 });
  const counts = noCounts();
  const byCapability = new Map<string, Counts>();
  for (const { cap, outcome } of audit) {
    const own = byCapability.get(cap) ?? noCounts();
    byCapability.set(cap, own);
    own[outcome] += 1;
    counts[outcome] += 1;
  }
  const kept = audit.filter((_, index) => index < ROWS_AT_EACH_END || index >= audit.length - ROWS_AT_EACH_END);
  return { rows: kept.map(toRow), counts, countsByCapability: Object.fromEntries(byCapability) };
}

function toRow({ seq, cap, args, outcome, result, resultDigest, error, labels, file, line }: Entry): LedgerRow {
  const call = `${cap}(${preview(args, CELL_LENGTH)})`;
  const detail =
    error === undefined
      ? resultDigest
        ? `${resultDigest.bytes} bytes, not kept`
        : preview([result ?? null], CELL_LENGTH)
      : clip(error, CELL_LENGTH);
  return { seq, outcome, labels, file, line, call, detail: outcome === "pending" ? NEVER_APPROVED : detail };
}

/** A plan bounds only what the host grants, so there are few. */
function toBudgets(audit: Entry[], bounds: Plan["bounds"]): Budget[] {
  return Object.entries(bounds).flatMap(([cap, { calls, value }]) => {
    const made = audit.filter((entry) => entry.cap === cap && !["refused", "pending"].includes(entry.outcome));
    const spent = made.reduce((sum, { outcome, amount = 0 }) => (outcome === "failed" ? sum : sum + amount), 0);
    const budgets: Budget[] = [];
    if (value !== "unbounded") budgets.push({ cap, of: "amount", used: spent, most: value });
    if (calls !== "unbounded") budgets.push({ cap, of: "calls", used: made.length, most: calls });
    return budgets;
  });
}

function topOf({ pathways, omittedPathways, memoized, omittedMemoized }: LivingMesh): LivingMesh {
  return {
    pathways: pathways.slice(0, MOST_ROWS),
    omittedPathways: omittedPathways + Math.max(0, pathways.length - MOST_ROWS),
    memoized: memoized.slice(0, MOST_ROWS),
    omittedMemoized: omittedMemoized + Math.max(0, memoized.length - MOST_ROWS),
  };
}

function toTests({ results, passed, failed }: TestReport): Tests {
  const ordered = results.length > MOST_ROWS ? results.toSorted((a, b) => Number(a.ok) - Number(b.ok)) : results;
  const rows = ordered.slice(0, MOST_ROWS).map(({ name, error }) => ({
    name: clip(name, CELL_LENGTH),
    failure: error && toReportedError(error),
  }));
  return { rows, passed, failed };
}
