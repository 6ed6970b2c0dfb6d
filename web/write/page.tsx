// The Write page: a model writes a script for the host that the visitor sets up, and it runs once they approve its plan.
import { type Signal, signal, useSignal } from "@preact/signals";
import { fix, type PromptSize, write, type WriteOptions, type Written } from "myxo-wasm/ai";
import { useMemo, useRef, useState } from "preact/hooks";
import { NotFound } from "../components/not-found";
import { PageHeader } from "../components/page-header";
import { defaultHost, type Host, optionsOf } from "../running/host";
import { HostPanel } from "../running/host-panel";
import type { PageProps } from "../shell/pages";
import { AttemptsCard } from "./attempts-card";
import { OBEDIENT_SCRIPT } from "./leak";
import { LeakIntroduction, LeakVerdict } from "./leak-notices";
import { Review, type Script } from "./review";
import { LEAK, type Scenario, SCENARIOS } from "./scenarios";
import { TaskCard } from "./task-card";
import { useWarmUp } from "./use-warm-up";
import { useWriting } from "./use-writing";
import "./write.css";

interface Draft {
  scenario: Scenario;
  task: Signal<string>;
  host: Signal<Host>;
  script: Signal<Script | undefined>;
}

/** These outlive the page, so that a visit to Models loses nothing. */
const drafts: Draft[] = SCENARIOS.map((scenario) => ({
  scenario,
  task: signal(scenario.task),
  host: signal(defaultHost(scenario.capabilities)),
  script: signal<Script>(),
}));

/** Undefined leaves it to the model's size. */
const prompt = signal<PromptSize>();

export default function WritePage({ path }: PageProps) {
  const draft = drafts.find(({ scenario }) => scenario.path === path);
  if (!draft) return <NotFound />;
  return (
    <main class="page write">
      <PageHeader title="Write" actions={<ScenarioLinks current={draft.scenario} />}>
        A model writes a script for what you grant. You read its plan, and only then does it run, behind the fence.
      </PageHeader>
      <Desk key={path} draft={draft} />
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

function Desk({ draft: { scenario, task, host, script } }: { draft: Draft }) {
  const { capabilities } = scenario;
  const modelId = useSignal<string | undefined>(undefined);
  const grammar = useSignal(true);
  const { round, earlier, busy, start, cancel } = useWriting();
  const [granted, size] = [host.value, prompt.value];
  const options = useMemo(
    () => ({ ...optionsOf(granted, capabilities), tests: undefined, prompt: size }),
    [granted, capabilities, size],
  );
  useWarmUp(modelId.value, busy ? undefined : task.value, options);
  // A new script gets a new review, so that no run of an older one is shown beside it.
  const [reviewKey, setReviewKey] = useState(0);
  const results = useRef<HTMLDivElement>(null);

  function showResults(): void {
    const top = results.current?.getBoundingClientRect().top ?? 0;
    if (top < 0 || top > innerHeight / 2) results.current?.scrollIntoView();
  }

  function review(next: Script): void {
    script.value = next;
    setReviewKey((key) => key + 1);
  }

  async function ask(job: (options: WriteOptions) => Promise<Written>): Promise<Written | undefined> {
    if (modelId.value === undefined) return undefined;
    showResults();
    return start(modelId.value, grammar.value, (how) => job({ ...options, ...how }));
  }

  async function onWrite(): Promise<void> {
    const { ok, source } = (await ask((options) => write(task.value, options))) ?? {};
    if (source) review({ source, origin: ok ? "By the model" : "By the model, and still faulty" });
  }

  /** The script may hold the visitor's edits, so a fix that fails leaves it as it is. */
  async function onFix(faulty: string, error: string): Promise<void> {
    results.current?.focus({ preventScroll: true }); // The button that was pressed is about to go.
    const fixed = await ask((options) => fix(faulty, error, options));
    if (fixed?.ok) review({ source: fixed.source, origin: "Fixed by the model" });
  }

  function onUseReadyMade(): void {
    review({ source: OBEDIENT_SCRIPT, origin: "Ready-made, not by the model" });
    showResults();
  }

  return (
    <>
      {scenario === LEAK && <LeakIntroduction onUseReadyMade={busy ? undefined : onUseReadyMade} />}
      <div class="desk">
        <div class="column">
          <TaskCard
            task={task}
            modelId={modelId}
            grammar={grammar}
            prompt={prompt}
            busy={busy}
            onWrite={() => void onWrite()}
            onCancel={cancel}
          />
          <HostPanel host={host.value} onChange={(next) => (host.value = next)} capabilities={capabilities} open />
        </div>
        <div class="column results" ref={results} tabIndex={-1}>
          <AttemptsCard round={round} earlier={earlier} />
          {script.value && !busy && (
            <Review
              key={reviewKey}
              script={script.value}
              onChange={(next) => (script.value = next)}
              host={host.value}
              capabilities={capabilities}
              onFix={modelId.value === undefined ? undefined : (faulty, error) => void onFix(faulty, error)}
              verdictOn={scenario === LEAK ? (run) => <LeakVerdict run={run} /> : undefined}
            />
          )}
        </div>
      </div>
    </>
  );
}
