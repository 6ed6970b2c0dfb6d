// One module: its files beside the run that is being looked at.
import type { ProjectModule, WorkspaceRun } from "myxo-wasm/lc";
import type { Ref } from "preact";
import { useEffect } from "preact/hooks";
import { Problem, useAttempt } from "../components/problem";
import { NoModels } from "../models/no-models";
import { useModels } from "../models/use-models";
import type { OpenProject } from "./open-project";
import { RunPanel } from "./run-panel";
import { SourcePanel } from "./source-panel";

interface Props {
  open: OpenProject;
  module: ProjectModule;
  run: WorkspaceRun | undefined;
  runSlot: Ref<HTMLDivElement>;
  onStarted: (id: string) => void;
}

export function ModuleView({ open, module, run, runSlot, onStarted }: Props) {
  const draft = open.draftOf(module);
  useEffect(() => void draft.sync(), [draft]);
  const listing = useModels();
  const { problem, attempt, dismiss } = useAttempt();

  return (
    <div class="module">
      <header>
        <h2>{module.name}</h2>
        <button type="button" class="button" onClick={() => attempt(() => open.workspace.hide(module.path))}>
          Hide
        </button>
        <button type="button" class="button primary" onClick={() => attempt(() => open.start(module).then(onStarted))}>
          Run
        </button>
        <Problem text={problem} />
        {listing?.models.length === 0 && <NoModels problem={listing.problem} />}
      </header>
      <SourcePanel open={open} module={module} run={run} onEdit={dismiss} />
      <div class="run-slot" ref={runSlot}>
        {run ? (
          <RunPanel key={run.record.id} open={open} run={run} onRestarted={onStarted} />
        ) : (
          <p class="placeholder">
            Press Run, and a model writes the contract's files, is told which gates they fail, and tries again. Nothing
            is written to the project until you apply an accepted run.
          </p>
        )}
      </div>
    </div>
  );
}
