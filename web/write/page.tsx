// The Write page: a model writes a script for the host that the visitor sets up, and it runs once they approve its plan.
import { type Signal, signal } from "@preact/signals";
import { useMemo, useRef } from "preact/hooks";
import { NotFound } from "../components/not-found";
import { PageHeader } from "../components/page-header";
import { HostPanel } from "../running/host-panel";
import type { PageProps } from "../shell/pages";
import { AttemptsCard } from "./attempts-card";
import { Desk, grammar, prompt, type Script } from "./desk";
import { EarlierScripts } from "./earlier-scripts";
import { LEAK_TASK, OBEDIENT_SCRIPT } from "./leak";
import { LeakIntroduction, LeakVerdict } from "./leak-notices";
import { Review } from "./review";
import { LEAK, type Scenario, SCENARIOS } from "./scenarios";
import { TaskCard } from "./task-card";
import { useWarmUp } from "./use-warm-up";
import "./write.css";

const desks = SCENARIOS.map((scenario) => new Desk(scenario));
const modelId: Signal<string | undefined> = signal();

export default function WritePage({ path }: PageProps) {
  const desk = desks.find(({ scenario }) => scenario.path === path);
  if (!desk) return <NotFound />;
  return (
    <main class="page write">
      <PageHeader title="Write" actions={<ScenarioLinks current={desk.scenario} />}>
        A model writes a script for what you grant. You read its plan, and only then does it run, behind the fence.
      </PageHeader>
      <DeskView key={path} desk={desk} />
    </main>
  );
}

function ScenarioLinks({ current }: { current: Scenario }) {
  return (
    <nav class="row" aria-label="Scenarios">
      {SCENARIOS.map(({ path, label }) => (
        <a key={path} class="button small" href={`#/write/${path}`} aria-current={path === current.path && "page"}>
          {label}
        </a>
      ))}
    </nav>
  );
}

function DeskView({ desk }: { desk: Desk }) {
  const { scenario, task, host, script, writing } = desk;
  const { busy } = writing;
  const { round, earlier } = writing.rounds.value;
  const options = useMemo(() => desk.optionsNow(), [desk, host.value, prompt.value]);
  useWarmUp(modelId.value, busy ? undefined : task.value, options);
  const results = useRef<HTMLDivElement>(null);

  function showResults(): void {
    const top = results.current?.getBoundingClientRect().top ?? 0;
    if (top < 0 || top > innerHeight / 2) results.current?.scrollIntoView();
  }

  function onWrite(): void {
    showResults();
    if (modelId.value !== undefined) void desk.write(modelId.value);
  }

  function onFix(faulty: Script, error: string): void {
    results.current?.focus({ preventScroll: true }); // The button that was pressed is about to go.
    showResults();
    if (modelId.value !== undefined) void desk.fix(modelId.value, faulty, error);
  }

  function onUseReadyMade(): void {
    desk.review({ source: OBEDIENT_SCRIPT, origin: "Ready-made, not by the model", task: LEAK_TASK });
    showResults();
  }

  return (
    <>
      {scenario === LEAK && <LeakIntroduction onUseReadyMade={busy ? undefined : onUseReadyMade} />}
      <div class="desk">
        <div class="column">
          <TaskCard
            task={task}
            host={host}
            modelId={modelId}
            grammar={grammar}
            prompt={prompt}
            busy={busy}
            onWrite={onWrite}
            onCancel={writing.cancel}
          />
          <HostPanel
            host={host.value}
            onChange={(next) => (host.value = next)}
            capabilities={scenario.capabilities}
            open
          />
        </div>
        <div class="column results" ref={results} tabIndex={-1}>
          <AttemptsCard round={round} earlier={earlier} />
          {script.value && !busy && (
            <Review
              desk={desk}
              script={script.value}
              onFix={modelId.value === undefined ? undefined : onFix}
              verdictOn={scenario === LEAK ? (run) => <LeakVerdict run={run} /> : undefined}
            />
          )}
          {!busy && <EarlierScripts desk={desk} />}
        </div>
      </div>
    </>
  );
}
