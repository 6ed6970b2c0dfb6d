// The playground: lays out the editor and a run's results, and connects them.
import type { Position } from "myxo-wasm";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { SourceEditor } from "../editor/source-editor";
import "./playground.css";
import { EXAMPLES, type Example } from "./examples";
import { ApprovalPrompt } from "../running/approval-prompt";
import { defaultHost } from "../running/host";
import { HostPanel } from "../running/host-panel";
import { LedgerPanel } from "../running/ledger-panel";
import { OutcomePanel } from "../running/outcome-panel";
import { OutputPanel } from "../running/output-panel";
import { TimelinePanel } from "../running/timeline-panel";
import { Toolbar } from "./toolbar";
import { useRun } from "../running/use-run";

export default function Playground() {
  const [example, setExample] = useState<Example>(EXAMPLES[0]);
  const [editor] = useState(() => new SourceEditor(example));
  const { run, running, start, stop, clear, decide } = useRun({ eager: true });
  const [host, setHost] = useState(defaultHost);
  const editorSlot = useRef<HTMLDivElement>(null);
  const results = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    editorSlot.current?.append(editor.dom);
    return () => editor.dispose();
  }, [editor]);

  const error = run?.ending?.type === "finished" ? run.ending.report.error : null;
  useLayoutEffect(() => {
    const isFault = error && error.kind !== "cancelled";
    editor.mark(isFault && run?.request.source === editor.source ? [error] : []);
  }, [editor, error, run?.request.source]);

  // On a narrow screen the results lie below the editor, so the view follows the action.
  useLayoutEffect(() => {
    if (run?.id !== undefined) results.current?.scrollIntoView();
  }, [run?.id]);

  function open(chosen: Example): void {
    clear();
    setExample(chosen);
    editor.open(chosen);
    editorSlot.current?.scrollIntoView({ block: "nearest" });
  }

  function runScript(): void {
    start({ source: editor.source, host });
  }

  function reveal(position: Position): void {
    editor.reveal(position);
  }

  return (
    <main class="playground">
      <h1 class="visually-hidden">Playground</h1>
      <Toolbar example={example} running={running} onOpen={open} onRun={runScript} onStop={stop} />
      <div class="source" ref={editorSlot} />
      <div class={run ? "results started" : "results"} ref={results}>
        <OutcomePanel run={run} onReveal={reveal} />
        <ApprovalPrompt run={run} onDecide={decide} onReveal={reveal} />
        <OutputPanel run={run} />
        <TimelinePanel run={run} onReveal={reveal} />
        <LedgerPanel run={run} onReveal={reveal} />
      </div>
      <HostPanel host={host} onChange={setHost} />
    </main>
  );
}
