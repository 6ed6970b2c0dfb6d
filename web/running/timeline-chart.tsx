// Draws tasks as bars on a time axis that starts with the run: a lane for each worker, and a colour for each agent.
import type { TaskSpan } from "../../worker/playground/protocol";
import { countOf, formatDuration } from "../components/units";

/** As many as timeline.css has. Any further agents are grey. */
const COLOURS = 4;
const MOST_INTERVALS = 4;

export function TimelineChart({ spans }: { spans: TaskSpan[] }) {
  const agents = [...new Set(spans.map(({ name }) => name))];
  const workers = [...new Set(spans.map(({ worker }) => worker))].sort((a, b) => (a ?? -1) - (b ?? -1));
  const length = Math.max(1, ...spans.map(({ end }) => end));
  const percent = (ms: number): string => `${(100 * ms) / length}%`;
  const ticks = ticksWithin(length);
  const lanes = workers.map((worker) => ({
    name: worker === null ? "No worker" : `Worker ${worker + 1}`,
    tasks: spans.filter((span) => span.worker === worker),
  }));

  return (
    <>
      <div class="chart" role="img" aria-label={lanes.map(({ name, tasks }) => describeLane(name, tasks)).join(" ")}>
        {lanes.map(({ name, tasks }) => (
          <div key={name} class="lane">
            <span>{name}</span>
            <div class="track">
              {tasks.map((task, index) => (
                <div
                  key={index}
                  class={`bar colour-${agents.indexOf(task.name)} ${task.outcome === "finished" ? "" : "cut-short"}`}
                  style={{ left: percent(task.start), width: percent(task.end - task.start) }}
                  title={`${task.name}: ${task.outcome} after ${formatDuration(task.end - task.start)}`}
                >
                  <span>{task.name}</span>
                </div>
              ))}
            </div>
          </div>
        ))}
        <div class="axis">
          {ticks.map((ms) => (
            <span key={ms} style={{ left: percent(ms) }}>
              {ms === 0 ? "0" : formatDuration(ms)}
            </span>
          ))}
        </div>
      </div>
      <Legend agents={agents} anyCutShort={spans.some(({ outcome }) => outcome !== "finished")} />
    </>
  );
}

function Legend({ agents, anyCutShort }: { agents: string[]; anyCutShort: boolean }) {
  return (
    <ul class="legend" aria-hidden="true">
      {agents.slice(0, COLOURS).map((agent, index) => (
        <li key={agent} class={`colour-${index}`}>
          <code>{agent}</code>
        </li>
      ))}
      {agents.length > COLOURS && <li>other agents</li>}
      {anyCutShort && <li class="cut-short">cut short</li>}
    </ul>
  );
}

function describeLane(name: string, tasks: TaskSpan[]): string {
  const busy = tasks.reduce((ms, { start, end }) => ms + end - start, 0);
  return `${name}: ${countOf(tasks.length, "task")} in ${formatDuration(busy)}.`;
}

/** Round times from 0: multiples of 1, 2 or 5 times a power of ten. */
function ticksWithin(length: number): number[] {
  const least = length / (MOST_INTERVALS + 1);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power > least) ?? 10);
  return Array.from({ length: Math.floor(length / step) + 1 }, (_, index) => index * step);
}
