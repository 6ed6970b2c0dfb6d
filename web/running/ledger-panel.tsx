// The ledger: every capability call of the run, every refusal, and how much of each budget went.
import { Fragment } from "preact";
import type { Budget, Ledger, LedgerRow } from "../../worker/playground/protocol";
import { Badge } from "../components/badge";
import { Prose } from "../components/prose";
import { TableHead } from "../components/table-head";
import { countOf, formatCount } from "../components/units";
import { Bars, type Bar } from "./bars";
import { Panel } from "./panel";
import { SourceLink, type Reveal } from "./source-link";
import { reportOf, type Run } from "./use-run";

const COLUMNS = ["#", "Call", "Outcome", "Source"];

const wordFor = (outcome: string): string => (outcome === "pending" ? "not made" : outcome);

export function LedgerPanel({ run, onReveal }: { run: Run | undefined; onReveal?: Reveal }) {
  const { ledger, budgets = [] } = reportOf(run) ?? {};
  return (
    <Panel title="Ledger" class="ledger" note={ledger && summarize(ledger)}>
      {budgets.length > 0 && <Bars title="Budgets" bars={budgets.map(toBar)} />}
      {ledger?.rows.length ? (
        <Table rows={ledger.rows} onReveal={onReveal} />
      ) : (
        <p class="empty">
          {ledger ? "The script called no capability." : "When a run ends, each call and refusal is listed here."}
        </p>
      )}
    </Panel>
  );
}

function toBar({ cap, of, used, most }: Budget): Bar {
  return {
    label: <code>{cap}</code>,
    share: most > 0 ? used / most : 0,
    figure: `${formatCount(used)} of ${of === "calls" ? countOf(most, "call") : `${formatCount(most)} spent`}`,
    class: most > 0 && used >= most ? "used-up" : undefined,
  };
}

function summarize({ counts }: Ledger): string {
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([outcome, count]) => `${formatCount(count)} ${wordFor(outcome)}`)
    .join(", ");
}

function Table({ rows, onReveal }: { rows: LedgerRow[]; onReveal?: Reveal }) {
  return (
    <table class="table">
      <TableHead columns={COLUMNS} />
      <tbody>
        {rows.map((row, index) => (
          <Fragment key={row.seq}>
            <Gap size={row.seq - (rows[index - 1]?.seq ?? 0) - 1} />
            <Row row={row} onReveal={onReveal} />
          </Fragment>
        ))}
      </tbody>
    </table>
  );
}

function Gap({ size }: { size: number }) {
  if (size === 0) return null;
  return (
    <tr class="gap">
      <td colSpan={COLUMNS.length}>{formatCount(size)} more, not shown</td>
    </tr>
  );
}

function Row({ row, onReveal }: { row: LedgerRow; onReveal?: Reveal }) {
  return (
    <tr class={row.outcome}>
      <td class="seq">{row.seq}</td>
      <td class="call">
        <code>{row.call}</code>{" "}
        {row.outcome === "done" ? (
          <code class="answer">→&nbsp;{row.detail}</code>
        ) : (
          <p>
            <Prose text={row.detail} />
          </p>
        )}
        {row.labels && <p>It carries {row.labels.join(", ")}.</p>}
      </td>
      <td>
        <Badge tone={row.outcome === "done" ? "good" : "warn"}>{wordFor(row.outcome)}</Badge>
      </td>
      <td>
        <SourceLink place={row} onReveal={onReveal} />
      </td>
    </tr>
  );
}
