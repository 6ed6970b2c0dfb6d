// A script under review: its text, its plan, the visitor's approval, and then its run.
import { EditorView } from "@codemirror/view";
import { formatError, MyxoError, type Position } from "myxo-wasm";
import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { messageOf } from "../../wasm/base/errors";
import { clip } from "../../worker/playground/preview";
import { Card } from "../components/card";
import { Notice } from "../components/notice";
import { analyze } from "../editor/analysis";
import { Editor, type EditorHandle } from "../editor/editor";
import { myxo } from "../editor/myxo";
import { python } from "../editor/python";
import { ApprovalPrompt } from "../running/approval-prompt";
import { optionsOf } from "../running/host";
import { LedgerPanel } from "../running/ledger-panel";
import { OutcomePanel } from "../running/outcome-panel";
import { OutputPanel } from "../running/output-panel";
import { PlanPanel } from "../running/plan-panel";
import { useAnalysis } from "../running/use-analysis";
import { reportOf, type Run, useResultsInView, useRun } from "../running/use-run";
import { type Desk, EDITED, type Script } from "./desk";

interface Props {
  desk: Desk;
  script: Script;
  /** Absent while no model can be asked. */
  onFix: ((script: Script, error: string) => void) | undefined;
  verdictOn?: (run: Run) => ComponentChildren;
}

function whyNoPlan(thrown: unknown): string {
  if (thrown === undefined) return "Loading the engine…";
  if (!(thrown instanceof MyxoError)) return `The engine could not be loaded: ${messageOf(thrown)}`;
  return `The script does not parse, so it has no plan and can't run. Line ${thrown.line}: ${thrown.message}`;
}

export function Review({ desk, script, onFix, verdictOn }: Props) {
  const { source, origin, task, language } = script;
  const { capabilities } = desk.scenario;
  // A script keeps the language that it was written in.
  const host = useMemo(() => ({ ...desk.host.value, language }), [desk.host.value, language]);
  const { run, running, start, stop, decide } = useRun(desk.runs);
  const results = useResultsInView(run);
  const options = useMemo(() => optionsOf(host, capabilities), [host, capabilities]);
  const { result: planned, thrown, isStale } = useAnalysis(() => analyze("plan", source, options), [source, options]);

  const editor = useRef<EditorHandle>(null);
  // Wrapped, so that no part of what is approved lies out of sight.
  const extensions = useMemo(
    () => [(language ? python : myxo)({ options: () => options }), EditorView.lineWrapping],
    [options],
  );
  const isRunOfThis = run?.request.source === source;
  const error = isRunOfThis ? reportOf(run)?.error : undefined;
  const faults = useMemo(() => (error && error.kind !== "cancelled" ? [error] : []), [error]);
  const reveal = isRunOfThis ? (position: Position) => editor.current?.reveal(position) : undefined;
  const edit = (text: string) => (desk.script.value = { ...script, source: text, origin: EDITED });

  return (
    <>
      {task !== desk.task.value && <Notice tone="warn">This script is for an earlier task: “{clip(task, 200)}”</Notice>}
      <Card title="Script" aside={<span class="muted">{origin}</span>} class="script" flush>
        <Editor label="Script" value={source} onChange={edit} extensions={extensions} faults={faults} handle={editor} />
      </Card>
      {planned ? <PlanPanel plan={planned} /> : <Notice tone="warn">{whyNoPlan(thrown)}</Notice>}
      <div class="row">
        <button
          type="button"
          class={running ? "button" : "button primary"}
          disabled={!running && (!planned || isStale)}
          onClick={() => (running ? stop() : start({ source, host, capabilities }))}
        >
          {running ? "Stop" : "Approve and run"}
        </button>
        {faults.map((fault) => (
          <button
            key="fix"
            type="button"
            class="button"
            disabled={!onFix}
            onClick={() => onFix?.(script, formatError(fault))}
          >
            Ask the model to fix it
          </button>
        ))}
      </div>
      {run && (
        <div class="column" ref={results}>
          <ApprovalPrompt run={run} onDecide={decide} onReveal={reveal} />
          {verdictOn?.(run)}
          <OutcomePanel run={run} now={{ source, host }} onReveal={reveal} />
          <OutputPanel run={run} />
          <LedgerPanel run={run} onReveal={reveal} />
        </div>
      )}
    </>
  );
}
