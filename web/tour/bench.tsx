// A lesson's editor and the results of its run, which say when the task is solved.
import { useEffect, useRef } from "preact/hooks";
import { Card } from "../components/card";
import type { EditorHandle } from "../editor/editor";
import { ApprovalPrompt } from "../running/approval-prompt";
import { LedgerPanel } from "../running/ledger-panel";
import { LiveEditor } from "../running/live-editor";
import { OutcomePanel } from "../running/outcome-panel";
import { OutputPanel } from "../running/output-panel";
import { COMMAND_KEY, useRunShortcuts } from "../running/run-shortcuts";
import type { Reveal } from "../running/source-link";
import { TestsPanel } from "../running/tests-panel";
import { isOutdated, reportOf, RunSession, useResultsInView, useRun } from "../running/use-run";
import type { Lesson } from "./lesson";
import { edits, shortfallOf, solved } from "./progress";
import { Verdict } from "./verdict";

const session = new RunSession("tour");

export function Bench({ lesson }: { lesson: Lesson }) {
  const { name, example, task, setting } = lesson;
  const { run: latest, running, start, stop, clear, decide } = useRun(session, { eager: true });
  const run = latest?.request.owner === name ? latest : undefined;
  const results = useResultsInView(run);
  const editor = useRef<EditorHandle>(null);
  const report = reportOf(run);

  const currentRequest = () => ({ ...setting, owner: name, source: edits.value[name] ?? example.script.source });
  const shortfall = run && !isOutdated(run, currentRequest()) ? shortfallOf(run, lesson) : undefined;
  const isSolved = shortfall === "";
  const edit = (source: string) => (edits.value = { ...edits.value, [name]: source });
  const runScript = () => start(currentRequest());
  const reveal: Reveal = (position) => !position.file && editor.current?.reveal(position);

  useRunShortcuts(runScript);
  useEffect(() => {
    if (latest && !run) clear();
  }, []);
  useEffect(() => {
    if (isSolved && !solved.value.includes(name)) solved.value = [...solved.value, name];
  }, [isSolved, name]);

  const buttons = (
    <>
      <button type="button" class="button small primary" aria-disabled={running} onClick={runScript}>
        Run <kbd aria-hidden="true">{COMMAND_KEY} Enter</kbd>
      </button>
      <button type="button" class="button small" aria-disabled={!running} onClick={stop}>
        Stop
      </button>
    </>
  );

  return (
    <div class="column bench">
      <Card title="Script" aside={buttons} flush>
        <LiveEditor request={currentRequest()} run={run} onChange={edit} handle={editor} />
        <p class="row help">
          <button type="button" class="link" onClick={() => edit(example.script.source)}>
            Start over
          </button>
          <button type="button" class="link" onClick={() => edit(task.script.source)}>
            Show a solution
          </button>
        </p>
      </Card>
      <div class="column" ref={results}>
        <div class="verdict" aria-live="polite">
          {shortfall !== undefined && <Verdict lesson={lesson} shortfall={shortfall} />}
        </div>
        <ApprovalPrompt run={run} onDecide={decide} onReveal={reveal} />
        <OutcomePanel run={run} now={currentRequest()} onReveal={reveal} />
        <OutputPanel run={run} />
        {report?.tests && <TestsPanel run={run} onReveal={reveal} />}
        {!!report?.ledger.rows.length && <LedgerPanel run={run} onReveal={reveal} />}
      </div>
    </div>
  );
}
