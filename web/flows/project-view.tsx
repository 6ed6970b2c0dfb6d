// One project: its modules, the one that the address names, and that one's history.
import { useEffect, useRef, useState } from "preact/hooks";
import { Problem, useAttempt } from "../components/problem";
import { History } from "./history";
import { ModuleList } from "./module-list";
import { ModuleView } from "./module-view";
import type { OpenProject } from "./open-project";

export function ProjectView({ open, modulePath }: { open: OpenProject; modulePath: string }) {
  const { workspace } = open;
  const { problem, attempt } = useAttempt();
  useEffect(() => attempt(() => open.refresh()), [open]);
  const [runId, setRunId] = useState<string>();
  const runSlot = useRef<HTMLDivElement>(null);

  if (open.access.value === "locked") {
    return (
      <div class="placeholder">
        <p>The browser needs your permission to use {open.entry.name} again.</p>
        <button type="button" class="button primary" onClick={() => attempt(() => open.unlock())}>
          Reopen folder
        </button>
        <Problem text={problem} />
      </div>
    );
  }
  if (open.access.value === "unread" && problem === undefined) return <p class="placeholder">Looking for modules…</p>;

  const { modules } = workspace;
  // Clamp is the example that the smallest models can pass.
  const module = modules.find(({ path }) => path === (modulePath || "Synthesis/Clamp/Clamp")) ?? modules[0];
  const runs = module ? workspace.history(module.path) : [];
  const run = runs.find(({ record }) => record.id === runId) ?? runs[0];

  // On a narrow screen the run lies below the editor, so the view follows the action.
  function show(id: string): void {
    setRunId(id);
    runSlot.current?.scrollIntoView({ block: "nearest" });
  }

  return (
    <>
      <Problem text={problem} />
      {workspace.problems.map((text) => (
        <Problem key={text} text={text} />
      ))}
      <div class="project">
        <div class="column lists">
          <ModuleList open={open} current={module} attempt={attempt} />
          {run && <History runs={runs} current={run} onChoose={show} />}
        </div>
        {module ? (
          <ModuleView key={module.path} open={open} module={module} run={run} runSlot={runSlot} onStarted={show} />
        ) : (
          <p class="placeholder">
            There is no module to show. A module is two files in one folder: a contract, Name.lcspec, and a flow,
            Name.lcflow. New module makes both. Folders with spaces or accents in their names are not searched.
          </p>
        )}
      </div>
    </>
  );
}
