// The model at work: each attempt as it arrives, and what it was told about it.
import type { Attempt, Message, Problem, ReadingProgress } from "myxo-wasm/ai";
import { Badge } from "../components/badge";
import { Card } from "../components/card";
import { Notice } from "../components/notice";
import { Progress } from "../components/progress";
import { countOf, formatCount, formatDuration } from "../components/units";
import type { Round } from "./writing";

const PROBLEMS: Record<Problem["kind"], string> = {
  truncated: "cut off",
  empty: "no code",
  syntax: "does not parse",
  check: "fails the check",
  unchanged: "unchanged",
  test: "fails a test",
  "dry-run": "fails a dry run",
};

const GRAMMARS: Record<Round["grammar"], string> = {
  on: "With the grammar",
  off: "Without the grammar",
  unsupported: "Without the grammar, which this server does not take",
};

const verdictOf = ({ problem }: Attempt): string => (problem ? PROBLEMS[problem.kind] : "passes the check");
const titleOf = (index: number): string => (index === 0 ? "First try" : `Repair ${index}`);
const summaryOf = ({ grammar, attempts }: Round): string =>
  `${GRAMMARS[grammar]}: ${attempts.map(verdictOf).join(", then ") || "nothing needed fixing"}.`;

function statusOf(round: Round | undefined): string {
  if (!round) return "The model's attempts appear here. Nothing runs until you approve it.";
  if (round.state === "finished") return summaryOf(round);
  if (round.state === "interrupted") return "The page was reloaded before the model had finished.";
  return round.state === "cancelled" ? "Cancelled." : `${GRAMMARS[round.grammar]}.`;
}

function Reading({ total, cached, read, ms }: ReadingProgress) {
  const secondsLeft = Math.ceil(((total - read) * ms) / (read - cached) / 1000);
  const detail = `${formatCount(read)} of ${countOf(total, "token")}${read > cached ? `, about ${secondsLeft} s left` : ""}`;
  return <Progress label="The model is reading the prompt" value={read} max={total} detail={detail} />;
}

function Activity({ state, reading, unfinished }: Round) {
  if (state === "loading") return <Progress label="Loading the model" />;
  if (state !== "writing") return null;
  if (unfinished) return <Progress label="The model is writing" />;
  return reading ? <Reading {...reading} /> : <Progress label="The model is reading the prompt" />;
}

function Sent({ title, messages }: { title: string; messages: Message[] }) {
  const label = `What was sent for ${title.toLowerCase()}`;
  return (
    <details>
      <summary class="muted">{label}</summary>
      <Text label={label} text={messages.map(({ role, content }) => `[${role}]\n${content}`).join("\n\n")} />
    </details>
  );
}

export function AttemptsCard({ round, earlier }: { round: Round | undefined; earlier: Round | undefined }) {
  return (
    <Card title="Attempts" class="attempts">
      <p role="status" class={round ? undefined : "muted"}>
        {statusOf(round)}
      </p>
      {earlier && <p class="muted">The time before. {summaryOf(earlier)}</p>}
      {round?.attempts.map((attempt, index) => (
        <Judged key={index} title={titleOf(index)} attempt={attempt} />
      ))}
      {round?.unfinished && <Text label={`${titleOf(round.attempts.length)}, so far`} text={round.unfinished} />}
      {round && <Activity {...round} />}
      {round?.failure && <Notice tone="bad">{round.failure}</Notice>}
      {round?.prompts.map((messages, index) => (
        <Sent key={index} title={titleOf(index)} messages={messages} />
      ))}
    </Card>
  );
}

function Judged({ title, attempt }: { title: string; attempt: Attempt }) {
  const { reply, problem, usage } = attempt;
  return (
    <details open={problem !== null}>
      <summary>
        <strong>{title}</strong> <Badge tone={problem ? "warn" : "good"}>{verdictOf(attempt)}</Badge>{" "}
        <span class="muted">
          {usage.completionTokens > 0 && `${countOf(usage.completionTokens, "token")}, `}
          {formatDuration(usage.ms)}
        </span>
      </summary>
      <Text label={title} text={reply} />
      {problem && <Text label={`What was wrong with ${title.toLowerCase()}`} text={problem.message} isFeedback />}
    </details>
  );
}

/** It scrolls, so the keyboard must be able to reach it. */
function Text({ label, text, isFeedback }: { label: string; text: string; isFeedback?: boolean }) {
  return (
    <div class={isFeedback ? "text feedback" : "text"} role="group" aria-label={label} tabIndex={0}>
      <pre>{text}</pre>
    </div>
  );
}
