// A run's course: each reply and each evaluation, by iteration, and at the end what it is doing now.
import type { RunEvent, RunRecord } from "myxo-wasm/lc";
import { Prose } from "../components/prose";
import { countOf, formatDuration } from "../components/units";
import { Evaluation, testsPassed } from "./evaluation";
import { forEditor } from "./file-draft";
import type { LiveRun } from "./live-run";

type EventOf<Type> = RunEvent & { type: Type };

const TASKS = new Map([
  ["propose", "a design"],
  ["reconsider", "a new design"],
  ["propose_tests", "ideas for tests"],
  ["inspect", "a review"],
]);

const isBest = (event: RunEvent): event is EventOf<"evaluated"> => event.type === "evaluated" && event.isBest === true;

interface Props {
  record: RunRecord;
  /** Undefined once the run has ended. */
  live: LiveRun | undefined;
}

export function Activity({ record, live }: Props) {
  const events = live?.events.value ?? record.events;
  const lastReply = events.findLast(({ type }) => type === "generated");
  return (
    // A reversed column stays scrolled to its end as it grows, until the user scrolls away.
    <div class="activity" role="group" aria-label="Steps" tabIndex={0}>
      <div class="column">
        {events.map((event, index) => (
          <Step
            key={index}
            event={event}
            previous={events[index - 1]}
            next={events[index + 1]}
            best={event.type === "evaluated" ? events.slice(0, index).findLast(isBest) : undefined}
            live={live}
            isLastReply={event === lastReply}
          />
        ))}
        {live && <Now live={live} flow={record.sources.flow} />}
        {!live && events.length === 0 && <p class="muted">No step was recorded.</p>}
      </div>
    </div>
  );
}

interface StepProps {
  event: RunEvent;
  previous: RunEvent | undefined;
  next: RunEvent | undefined;
  /** The best evaluation before this one. */
  best: EventOf<"evaluated"> | undefined;
  live: LiveRun | undefined;
  isLastReply: boolean;
}

function Step({ event, previous, next, best, live, isLastReply }: StepProps) {
  switch (event.type) {
    case "iteration":
      return <h3>Iteration {event.iteration}</h3>;
    case "loaded":
      return <p class="muted">Loaded {event.model.displayName}</p>;
    case "generating":
      if (next?.type === "generated") return null;
      return (
        <div>
          <p>
            {live ? "Writing" : "Stopped while writing"} <Subject event={event} />
          </p>
          {live && <Streaming live={live} />}
        </div>
      );
    case "generated":
      return <Reply event={event} ms={event.ms - (previous?.ms ?? 0)} isOpen={isLastReply} />;
    case "evaluated":
      return <Evaluation event={event} best={best} />;
    case "tried":
      return (
        <p class="muted">With this try, {testsPassed(event.evidence) ?? `the verdict is ${event.evidence.status}`}.</p>
      );
    case "checked":
      return <Checked event={event} />;
    default:
      return null;
  }
}

function Checked({ event: { function: name, passed, total, problem } }: { event: EventOf<"checked"> }) {
  const result = (
    <>
      With this try, <code>{name}</code> passes {passed} of {countOf(total, "example")}.
    </>
  );
  if (problem === undefined) return <p class="muted">{result}</p>;
  return (
    <details>
      <summary class="muted">{result}</summary>
      <pre>{problem}</pre>
    </details>
  );
}

function Subject({ event: { file, method } }: { event: EventOf<"generating" | "generated"> }) {
  return file === undefined ? <>{TASKS.get(method) ?? method}</> : <code>{file}</code>;
}

function Streaming({ live }: { live: LiveRun }) {
  const text = live.reply.value;
  if (text === "") return <p class="muted">The model is reading its prompt. On a CPU that can take minutes.</p>;
  return <pre class="streaming">{text}</pre>;
}

function Reply({ event, ms, isOpen }: { event: EventOf<"generated">; ms: number; isOpen: boolean }) {
  const tokens = event.usage?.completionTokens;
  return (
    <div>
      <details open={isOpen}>
        <summary>
          {event.problem === undefined ? "Wrote" : "Failed to write"} <Subject event={event} />{" "}
          <small>{tokens ? `${countOf(tokens, "token")} in ${formatDuration(ms)}` : formatDuration(ms)}</small>
        </summary>
        <pre>{event.text}</pre>
      </details>
      {event.problem !== undefined && (
        <p class="refusal">
          <Prose text={event.problem} />
        </p>
      )}
    </div>
  );
}

function Now({ live, flow }: { live: LiveRun; flow: string }) {
  const [statement, loading] = [live.statement.value, live.loading.value];
  if (!statement) return null;
  return (
    <p class="now">
      <span>{loading === undefined ? `Line ${statement.line}` : `Loading ${loading}`}</span>{" "}
      <code>{forEditor(flow).split("\n")[statement.line - 1]?.trim()}</code>
    </p>
  );
}
