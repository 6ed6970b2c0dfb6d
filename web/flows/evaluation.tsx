// One evaluation in a run's course: its gates, and how its candidate stands to the best one before it.
import type { Evidence, RunEvent } from "myxo-wasm/lc";
import { useMemo } from "preact/hooks";
import { Prose } from "../components/prose";
import { countOf } from "../components/units";
import { FileChange } from "./changes";
import { StateBadge } from "./state-badge";

type Evaluated = RunEvent & { type: "evaluated" };

/** Undefined if no gate counts its tests. */
export function testsPassed({ gates }: Evidence): string | undefined {
  const sum = (count: "passed" | "total") => gates.reduce((sofar, gate) => sofar + (gate[count] ?? 0), 0);
  return sum("total") > 0 ? `${sum("passed")} of ${countOf(sum("total"), "test")} passed` : undefined;
}

export function Evaluation({ event, best }: { event: Evaluated; best: Evaluated | undefined }) {
  const passed = testsPassed(event.evidence);
  return (
    <div class="evaluation">
      <p class="rank">
        {passed && <strong>{passed}.</strong>} {event.isBest && "This is the best so far."}
        {!event.isBest && best && `Iteration ${best.iteration} is still the best.`}
      </p>
      <Gates evidence={event.evidence} iteration={event.iteration} />
      {best && <Difference event={event} best={best} />}
    </div>
  );
}

function Difference({ event, best }: { event: Evaluated; best: Evaluated }) {
  const changes = useMemo(
    () =>
      Object.entries(event.files ?? {})
        .map(([path, after]) => ({ path, before: best.files?.[path] ?? null, after }))
        .filter(({ before, after }) => before !== after),
    [event, best],
  );
  if (changes.length === 0) return <p class="muted">The files are those of iteration {best.iteration}.</p>;
  return (
    <details class="changes">
      <summary>Difference from iteration {best.iteration}</summary>
      {changes.map((change) => (
        <FileChange key={change.path} change={change} />
      ))}
    </details>
  );
}

function Gates({ evidence, iteration }: { evidence: Evidence; iteration: number }) {
  return (
    <ul class="gates" aria-label={`Gates of iteration ${iteration}`}>
      {evidence.gates.map(({ name, severity, status, message }) => (
        <li key={name}>
          <StateBadge state={status} />{" "}
          <div>
            <strong>{name}</strong> {severity === "soft" && <small>soft, so it decides nothing</small>}
            <p>
              <Prose text={message} />
            </p>
          </div>
        </li>
      ))}
    </ul>
  );
}
