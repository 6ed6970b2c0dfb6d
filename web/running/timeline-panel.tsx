// The run's tasks: a chart of which worker ran what and when, and the same facts as a table.
import type { TaskSpan, Timeline } from "../../worker/playground/protocol";
import { TableHead } from "../components/table-head";
import { formatCount, formatDuration } from "../components/units";
import "./timeline.css";
import { Panel } from "./panel";
import { SourceLink, type Reveal } from "./source-link";
import { TimelineChart } from "./timeline-chart";
import { reportOf, type Run } from "./use-run";

const COLUMNS = ["Task", "Worker", "Start", "Time", "Source"];

/** Most scripts start no task, and get no panel. */
export function TimelinePanel({ run, onReveal }: { run: Run | undefined; onReveal?: Reveal }) {
  const timeline = reportOf(run)?.timeline;
  if (!timeline?.count) return null;
  const { spans, count } = timeline;
  return (
    <Panel title="Timeline" class="timeline" note={summarize(timeline)}>
      <TimelineChart spans={spans} />
      {count > spans.length && <p class="aside">Only the first {formatCount(spans.length)} tasks are shown.</p>}
      <details>
        <summary>Show as a table</summary>
        <Table spans={spans} onReveal={onReveal} />
      </details>
    </Panel>
  );
}

function summarize({ count, mostAtOnce }: Timeline): string {
  if (count === 1) return "1 task";
  return `${formatCount(count)} tasks, ${mostAtOnce === 1 ? "one at a time" : `up to ${mostAtOnce} at once`}`;
}

function Table({ spans, onReveal }: { spans: TaskSpan[]; onReveal?: Reveal }) {
  return (
    <table>
      <TableHead columns={COLUMNS} />
      <tbody>
        {spans.map(({ name, outcome, worker, start, end, file, line }, index) => (
          <tr key={index}>
            <th scope="row">
              <code>{name}</code>
              {outcome !== "finished" && ` (${outcome})`}
            </th>
            <td>{worker === null ? "none" : worker + 1}</td>
            <td>{formatDuration(start)}</td>
            <td>{formatDuration(end - start)}</td>
            <td>
              <SourceLink place={{ file, line }} onReveal={onReveal} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
