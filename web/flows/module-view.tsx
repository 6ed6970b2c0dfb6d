// One module: its files beside the run that is being looked at.
import type { ProjectModule, WorkspaceRun } from "myxo-wasm/lc";
import type { Ref } from "preact";
import { useEffect } from "preact/hooks";
import { DeleteButton } from "../components/delete-button";
import { Problem, useAttempt } from "../components/problem";
import { RenameButton } from "../components/rename-button";
import { SmallButton } from "../components/small-button";
import { NoModels } from "../models/no-models";
import { useModels } from "../models/use-models";
import { useRunShortcuts } from "../running/run-shortcuts";
import { goTo } from "./address";
import { ModelMenu } from "./model-menu";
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
  const { problem, isBusy, attempt, dismiss } = useAttempt();
  const start = () => isBusy || attempt(() => open.start(module).then(onStarted));
  const rename = async (name: string) => goTo(open.entry.project.id, await open.renameModule(module, name));
  useRunShortcuts(start);

  return (
    <div class="module">
      <header>
        <h2>{module.name}</h2>
        {listing && <ModelMenu models={listing.models} />}
        <button type="button" class="button primary" onClick={start}>
          Run
        </button>
        <div class="row module-actions">
          <RenameButton label="Rename module" name={module.name} onRename={rename} />
          <SmallButton onClick={() => attempt(() => open.workspace.hide(module.path))}>Hide module</SmallButton>
          <DeleteButton
            label="Delete module"
            what={`${module.name}, with its contract, flow, tests and runs`}
            onDelete={() => attempt(() => open.deleteModule(module))}
          />
        </div>
        <Problem text={problem} />
        {listing?.models.length === 0 && <NoModels problem={listing.problem} />}
      </header>
      <SourcePanel open={open} module={module} run={run} onEdit={dismiss} />
      <div class="run-slot" ref={runSlot}>
        {run ? (
          <RunPanel key={run.record.id} open={open} module={module} run={run} onRestarted={onStarted} />
        ) : (
          <div class="placeholder">
            <p>
              The contract says which files to write and which gates they must pass. The flow says how a model goes
              about it.
            </p>
            <p>
              Press Run to watch it write, fail a gate and try again. Nothing is written to the project until you apply
              an accepted run.
            </p>
            <a href="#/manual/models-and-lc/lc">Read about contracts and flows</a>
          </div>
        )}
      </div>
    </div>
  );
}
