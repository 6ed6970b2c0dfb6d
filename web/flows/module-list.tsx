// A project's modules, each with the state of its latest run, and those that the user has hidden.
import type { ProjectModule } from "myxo-wasm/lc";
import { useState } from "preact/hooks";
import { Badge } from "../components/badge";
import { Card } from "../components/card";
import { SmallButton } from "../components/small-button";
import { addressOf } from "./address";
import { NewModuleDialog } from "./new-module-dialog";
import type { OpenProject } from "./open-project";
import { isActive, StateBadge } from "./state-badge";

interface Props {
  open: OpenProject;
  current: ProjectModule | undefined;
  attempt: (work: () => Promise<unknown>) => void;
}

export function ModuleList({ open, current, attempt }: Props) {
  const { workspace } = open;
  const [isCreating, setCreating] = useState(false);
  return (
    <Card flush title="Modules" class="modules">
      <ul aria-label="Modules">
        {workspace.modules.map((module) => (
          <ModuleLink key={module.path} open={open} module={module} isCurrent={module.path === current?.path} />
        ))}
      </ul>
      <div class="row">
        <SmallButton onClick={() => setCreating(true)}>New module</SmallButton>
        <SmallButton onClick={() => attempt(() => open.refresh())}>Refresh</SmallButton>
      </div>
      {workspace.hiddenModules.length > 0 && (
        <details>
          <summary>Hidden modules ({workspace.hiddenModules.length})</summary>
          {workspace.hiddenModules.map(({ path }) => (
            <p key={path}>
              <small>{path}</small>
              <button
                type="button"
                class="link"
                aria-label={`Restore ${path}`}
                onClick={() => attempt(() => workspace.restore(path))}
              >
                Restore
              </button>
            </p>
          ))}
        </details>
      )}
      {isCreating && <NewModuleDialog open={open} onClose={() => setCreating(false)} />}
    </Card>
  );
}

function ModuleLink({ open, module, isCurrent }: { open: OpenProject; module: ProjectModule; isCurrent: boolean }) {
  const runs = open.workspace.history(module.path);
  const run = runs.findLast(isActive) ?? runs[0];
  const hasErrors = open.diagnosticsOf(module).some(({ severity }) => severity === "error");
  return (
    <li>
      <a href={addressOf(open.entry.project.id, module.path)} aria-current={isCurrent}>
        <strong>{module.name}</strong>{" "}
        {hasErrors ? <Badge tone="bad">Has errors</Badge> : run && <StateBadge state={run.state} />}{" "}
        <small>{module.path.slice(0, -module.name.length - 1) || "In the root"}</small>
      </a>
    </li>
  );
}
