// Runs of the eval, as a chart, a table, and the replies themselves.
import { COLUMNS, fraction, labelledRowsOf, type Row, type Run, runKey, settingsOf, type TaskSet } from "#evals";
import { TableHead } from "../components/table-head";
import { Chart } from "./chart";
import { Replies } from "./replies";

export const SET_TITLES: Record<TaskSet, string> = { "held-out": "Held-out tasks", tuning: "Tuning tasks" };

const keyOf = ({ run, stage }: Row): string => `${runKey(run)} ${stage}`;

function Table({ label, set, rows }: { label: string; set: TaskSet; rows: Row[] }) {
  const columns = COLUMNS[set];
  return (
    <div class="score-table" role="region" aria-label={label} tabIndex={0}>
      <table class="table">
        <TableHead columns={["method", ...columns.map(({ title }) => title)]} />
        <tbody>
          {rows.map((row) => (
            <tr key={keyOf(row)}>
              <th scope="row" title={settingsOf(row.run)}>
                {row.method}
              </th>
              {columns.map((column) => (
                <td key={column.title}>{fraction(column.of(row))}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** `name` tells this one's regions from another's, for a screen reader. */
export function Results({ name, runs }: { name: string; runs: Run[] }) {
  const titleOf = ({ model, set }: Run): string => `${model}, on the ${SET_TITLES[set].toLowerCase()}`;
  return (
    <div class="card-body scores">
      {[...new Map(runs.map((run) => [titleOf(run), run.set]))].map(([title, set]) => {
        const own = runs.filter((run) => titleOf(run) === title);
        const rows = labelledRowsOf(own);
        return (
          <div key={title} class="column">
            <h3>{title}</h3>
            <Chart rows={rows} />
            <Table label={`${name} scores of ${title}`} set={set} rows={rows} />
            <p class="muted">
              {set === "tuning" && "Twinned counts the tasks that are also set in Python. "}Parsed counts the finished
              replies with no syntax error.
            </p>
            {own.map((run) => (
              <Replies key={runKey(run)} run={run} />
            ))}
          </div>
        );
      })}
    </div>
  );
}
