// Runs of the eval, as a chart, a table, and the replies themselves.
import { COLUMNS, fraction, type Row, rowsOf, type Run, runKey, settingsOf } from "#evals";
import { TableHead } from "../components/table-head";
import { Chart } from "./chart";
import { Replies } from "./replies";

const keyOf = ({ run, stage }: Row): string => `${runKey(run)} ${stage}`;

function Table({ label, rows }: { label: string; rows: Row[] }) {
  return (
    <div class="score-table" role="region" aria-label={label} tabIndex={0}>
      <table class="table">
        <TableHead columns={["method", ...COLUMNS.map(({ title }) => title)]} />
        <tbody>
          {rows.map((row) => (
            <tr key={keyOf(row)}>
              <th scope="row" title={settingsOf(row.run)}>
                {row.method}
              </th>
              {COLUMNS.map((column) => (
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
  const models = [...new Set(runs.map(({ model }) => model))];
  return (
    <div class="card-body scores">
      {models.map((model) => {
        const own = runs.filter((run) => run.model === model);
        const rows = own.flatMap(rowsOf);
        return (
          <div key={model} class="column">
            <h3>{model}</h3>
            <Chart rows={rows} />
            <Table label={`${name} scores of ${model}`} rows={rows} />
            <p class="muted">
              Twinned counts the tasks that are also set in Python. Parsed counts the finished replies with no syntax
              error.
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
