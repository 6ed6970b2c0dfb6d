// The tabs beside the editor: the ways to look at a script and at its run.
import { Tabs } from "../components/tabs";
import { LedgerPanel } from "../running/ledger-panel";
import { MeshPanel } from "../running/mesh-panel";
import { OutputPanel } from "../running/output-panel";
import { Panel } from "../running/panel";
import { COMMAND_KEY } from "../running/run-shortcuts";
import type { Reveal } from "../running/source-link";
import { TestsPanel } from "../running/tests-panel";
import { TimelinePanel } from "../running/timeline-panel";
import type { Run } from "../running/use-run";
import { BytecodeView, PlanView } from "./compiled-views";
import type { Project, SourceFile } from "./project";

const VIEWS = ["Results", "Tests", "Plan", "Mesh", "Bytecode"] as const;
export type View = (typeof VIEWS)[number];

interface Props {
  view: View;
  onView: (view: View) => void;
  project: Project;
  /** The one in the editor. */
  file: SourceFile;
  run: Run | undefined;
  running: boolean;
  onRunTests: () => void;
  onReveal: Reveal;
}

export function Views(props: Props) {
  return (
    <Tabs label="Views" tabs={VIEWS.map((id) => ({ id, label: id }))} selected={props.view} onSelect={props.onView}>
      <Content {...props} />
    </Tabs>
  );
}

function Content({ view, project, file, run, running, onRunTests, onReveal }: Props) {
  switch (view) {
    case "Results":
      return (
        <>
          <OutputPanel run={run} />
          <TimelinePanel run={run} onReveal={onReveal} />
          <LedgerPanel run={run} onReveal={onReveal} />
        </>
      );
    case "Tests":
      if (project.host.language)
        return (
          <Panel title="Tests" class="tests">
            <p class="empty">
              Python has no test blocks. Write <code>assert</code>, and run the script.
            </p>
          </Panel>
        );
      return (
        <TestsPanel run={run} onReveal={onReveal}>
          <div class="run-tests">
            <button
              type="button"
              class="button"
              aria-disabled={running}
              aria-keyshortcuts="Control+Shift+Enter Meta+Shift+Enter"
              onClick={onRunTests}
            >
              Run tests <kbd aria-hidden="true">{COMMAND_KEY} Shift Enter</kbd>
            </button>
          </div>
        </TestsPanel>
      );
    case "Plan":
      return <PlanView project={project} onReveal={onReveal} />;
    case "Mesh":
      return <MeshPanel run={run} onReveal={onReveal} />;
    case "Bytecode":
      return <BytecodeView project={project} file={file} onReveal={onReveal} />;
  }
}
