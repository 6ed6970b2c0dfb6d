// How the run stands or how it ended: a headline, the usage figures, and any error or reported value.
import type { ErrorKind, Usage } from "myxo-wasm";
import type { Report } from "../../worker/playground/protocol";
import { Badge } from "../components/badge";
import { Prose } from "../components/prose";
import { countOf, formatBytes, formatCount, formatDuration } from "../components/units";
import { ErrorDetails } from "./error-details";
import "./running.css";
import type { Reveal } from "./source-link";
import { isOutdated, reportOf, type Run, type RunRequest } from "./use-run";

interface Status {
  tone: "quiet" | "busy" | "good" | "bad";
  headline: string;
  /** Read aloud with the headline. */
  message?: string;
}

const ERROR_HEADLINES: Record<ErrorKind, string> = {
  syntax: "Syntax error",
  runtime: "Runtime error",
  fail: "The script failed",
  fence: "Refused by the fence",
  limit: "Limit reached",
  cancelled: "Stopped",
  paused: "Paused",
};

interface Props {
  run: Run | undefined;
  /** What would run now. */
  now: Pick<RunRequest, "source" | "host" | "modules">;
  onReveal?: Reveal;
}

export function OutcomePanel({ run, now, onReveal }: Props) {
  const { tone, headline, message } = statusOf(run);
  const isOld = run !== undefined && isOutdated(run, now);
  const report = reportOf(run);
  return (
    <section class={`card panel outcome ${isOld && run.ending ? "quiet" : tone}`} aria-label="Outcome">
      <div role="status">
        <h2>{headline}</h2>
        {isOld && (
          <p class="outdated">
            <Badge tone="warn">Out of date</Badge> The script or its settings have changed since this run began.
          </p>
        )}
        {message && (
          <p class="message">
            <Prose text={message} />
          </p>
        )}
      </div>
      {report?.error && <ErrorDetails error={report.error} onReveal={onReveal} />}
      {report?.value && (
        <p class="reported">
          Reported <code>{report.value}</code>
        </p>
      )}
      {report && <UsageFigures usage={report.usage} />}
    </section>
  );
}

function statusOf(run: Run | undefined): Status {
  if (!run) return { tone: "quiet", headline: "Ready to run" };
  switch (run.ending?.type) {
    case undefined:
      return { tone: "busy", headline: run.approvals.length > 0 ? "Waiting for your approval" : "Running…" };
    case "finished":
      return statusOfReport(run.ending.report);
    case "terminated":
      return {
        tone: "bad",
        headline: "Stopped by force",
        message: "The engine did not answer, so this run's ledger is lost. The next run gets a new engine.",
      };
    case "broken":
      return {
        tone: "bad",
        headline: "The engine could not run",
        message: `Check your connection, then run again. The cause: ${run.ending.reason}`,
      };
  }
}

function statusOfReport({ error, ledger, tests }: Report): Status {
  if (error?.kind === "cancelled") return { tone: "quiet", headline: ERROR_HEADLINES.cancelled };
  if (error) return { tone: "bad", headline: ERROR_HEADLINES[error.kind], message: error.message };
  if (tests?.failed) return { tone: "bad", headline: `${countOf(tests.failed, "test")} failed` };
  if (tests?.passed) return { tone: "good", headline: `${countOf(tests.passed, "test")} passed` };
  const { done, refused, failed } = ledger.counts;
  const mishaps = Object.entries({ refused, failed }).filter(([, count]) => count > 0);
  if (mishaps.length === 0) return { tone: "good", headline: "Finished" };
  const listed = mishaps.map(([outcome, count]) => `${countOf(count, "call")} ${outcome}`).join(" and ");
  return { tone: done > 0 ? "good" : "quiet", headline: `Finished, with ${listed}` };
}

function UsageFigures({ usage }: { usage: Usage }) {
  const figures = {
    Steps: formatCount(usage.steps),
    Memory: formatBytes(usage.peakBytes),
    Time: formatDuration(usage.ms),
  };
  return (
    <dl class="usage">
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}
