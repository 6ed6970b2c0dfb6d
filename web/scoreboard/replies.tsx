// What the model wrote for each task of one run, so that a score can be checked by eye.
import { type EvalRecord, requestFor, type Run, settingsOf, TASKS, verdictOf } from "#evals";
import { useState } from "preact/hooks";
import { Badge } from "../components/badge";
import { Prose } from "../components/prose";

function Reply({ record }: { record: EvalRecord }) {
  const task = TASKS.find(({ id }) => id === record.task);
  return (
    <details>
      <summary>
        {record.task} <Badge tone={record.afterRepair.passed ? "good" : undefined}>{verdictOf(record)}</Badge>
      </summary>
      <p>{task && <Prose text={requestFor(task, record.settings.language)} />}</p>
      {record.attempts.map(({ source, truncated }, index) => (
        <figure key={index}>
          <figcaption class="muted">
            {index === 0 ? "First try" : `Repair ${index}`}
            {truncated && ", cut off"}
          </figcaption>
          <pre>{source}</pre>
        </figure>
      ))}
    </details>
  );
}

export function Replies({ run }: { run: Run }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="score-replies" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        Replies <span class="muted">({settingsOf(run)})</span>
      </summary>
      {isOpen && run.records.map((record) => <Reply key={record.task} record={record} />)}
    </details>
  );
}
