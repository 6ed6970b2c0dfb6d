// The playground: lays out a project and the views of its run, and connects them.
import type { Position } from "myxo-wasm";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ApprovalPrompt } from "../running/approval-prompt";
import { HostPanel } from "../running/host-panel";
import { OutcomePanel } from "../running/outcome-panel";
import { useRunShortcuts } from "../running/run-shortcuts";
import { RunSession, useRun } from "../running/use-run";
import type { PageProps } from "../shell/pages";
import { Actions } from "./actions";
import { FileBar } from "./file-bar";
import { Notices } from "./notices";
import "./playground.css";
import { inputsOf, MAIN_FILE } from "./project";
import { SourcePane } from "./source-pane";
import { Toolbar } from "./toolbar";
import { useOpened } from "./use-opened";
import { Views, type View } from "./views";

const session = new RunSession("playground");

export default function Playground({ path }: PageProps) {
  const workspace = useOpened(path);
  const { project, serial } = workspace.opened;
  const { run, running, start, stop, clear, decide } = useRun(session, { eager: true });
  const [fileName, setFileName] = useState(MAIN_FILE);
  const [target, setTarget] = useState<Position>();
  const [view, setView] = useState<View>(run?.request.tests ? "Tests" : "Results");
  const results = useRef<HTMLDivElement>(null);
  const file = project.files.find(({ name }) => name === fileName) ?? project.files[0];

  useLayoutEffect(() => {
    if (!workspace.opened.isReopened) clear();
    setFileName(MAIN_FILE);
    scrollTo(0, 0);
  }, [serial]);
  // On a narrow screen the results lie below the editor, so the view follows the action.
  const earlierRun = useRef(run?.ending && run.id);
  useLayoutEffect(() => {
    if (run && run.id !== earlierRun.current) results.current?.scrollIntoView();
  }, [run?.id, run?.approvals[0]?.id]);

  function runScript(tests: boolean): void {
    const { project } = workspace.current();
    if (running || project.needsUpgrade || (tests && project.host.language)) return;
    // Weaving a file never runs its tests, so one that has any is run by itself.
    const isOwnSuite = tests && file.name !== MAIN_FILE && /^\s*test\b/m.test(file.source);
    start({ ...inputsOf(project), tests, file: isOwnSuite ? file.name : undefined });
    if (tests) setView("Tests");
    else if (view !== "Mesh") setView("Results");
  }
  useRunShortcuts(runScript);

  function reveal(position: Position): void {
    setFileName(position.file ?? MAIN_FILE);
    setTarget({ ...position });
  }

  if (project.needsUpgrade) {
    return (
      <main class="playground" aria-busy="true">
        <Notices workspace={workspace} />
      </main>
    );
  }
  return (
    <main class="playground">
      <h1 class="visually-hidden">Playground</h1>
      <Toolbar workspace={workspace} running={running} onRun={() => runScript(false)} onStop={stop} />
      <Actions workspace={workspace} />
      <div class="writing">
        <Notices workspace={workspace} />
        <div class="card source">
          <FileBar workspace={workspace} file={file} onShow={setFileName} />
          <SourcePane workspace={workspace} file={file} run={run} target={target} onReveal={reveal} />
        </div>
        <HostPanel host={project.host} onChange={(host) => workspace.edit((edited) => ({ ...edited, host }))} />
      </div>
      <div class={run ? "results started" : "results"} ref={results}>
        <OutcomePanel run={run} now={inputsOf(project)} onReveal={reveal} />
        <ApprovalPrompt run={run} onDecide={decide} onReveal={reveal} />
        <Views
          view={view}
          onView={setView}
          project={project}
          file={file}
          run={run}
          running={running}
          onRunTests={() => runScript(true)}
          onReveal={reveal}
        />
      </div>
    </main>
  );
}
