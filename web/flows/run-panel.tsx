// One run: how it stands, what can be done with it, and its activity, page, changes and frozen sources.
import { changesOf, ProjectError, type ProjectModule, type WorkspaceRun } from "myxo-wasm/lc";
import { useErrorBoundary, useState } from "preact/hooks";
import { DeleteButton } from "../components/delete-button";
import { Problem, useAttempt } from "../components/problem";
import { Prose } from "../components/prose";
import { Tabs } from "../components/tabs";
import { Activity } from "./activity";
import { Changes } from "./changes";
import { startOf } from "./history";
import type { OpenProject } from "./open-project";
import { Preview } from "./preview";
import { Snapshot } from "./snapshot";
import { isActive, StateBadge } from "./state-badge";
import { Stopwatch } from "./stopwatch";

const VIEWS = ["Activity", "Preview", "Changes", "Snapshot"].map((id) => ({ id, label: id }));

const MEANINGS: Record<WorkspaceRun["state"], string> = {
  Queued: "Two runs go at once. This one starts when one of them ends.",
  Running: "It goes on while you use other pages of this site.",
  Accepted: "Every hard gate passed, which proves only what the gates check. Read the changes before you apply them.",
  NeedsReview: "The flow asks you to look at its files and its gates.",
  Unresolved: "Nothing was accepted.",
  Blocked: "The flow could not go on.",
  Cancelled: "You stopped it.",
  Interrupted: "Its tab was closed, or it is still running in another. This is its last checkpoint.",
};

const IN_DOUBT = "The contract or the tests have changed since it was accepted. Apply evaluates it again first.";
const IMPORTED = "Its record came in a zip. Apply evaluates it again first.";

function summaryOf({ state, record }: WorkspaceRun, isInFolder: boolean, isOutdated: boolean): string {
  if (record.appliedAt !== undefined) {
    const written = changesOf(record).filter(({ before, after }) => before !== after);
    const paths = written.map(({ path }) => `\`${path}\``).join(", ") || "no file needed to change";
    return `Applied: ${paths}.${isInFolder ? "" : " Export zip gives you the project's files."}`;
  }
  if (state === "Accepted" && isOutdated) return IN_DOUBT;
  if (state === "Accepted" && record.isImported) return IMPORTED;
  const reason = state === "Blocked" || state === "Unresolved" ? record.reason : undefined;
  return `${MEANINGS[state]} ${reason?.replace(/^./, (first) => first.toUpperCase()) ?? ""}`;
}

function explainConflict(thrown: unknown): never {
  if (!(thrown instanceof ProjectError && thrown.code === "conflict")) throw thrown;
  throw new Error(`Nothing was written, because ${thrown.message}. Run again to start from the files as they are now.`);
}

interface Props {
  open: OpenProject;
  module: ProjectModule;
  run: WorkspaceRun;
  onRestarted: (id: string) => void;
}

export function RunPanel({ open, module, run, onRestarted }: Props) {
  const { state, record } = run;
  const { id } = record;
  const [view, setView] = useState("Activity");
  const { problem, isBusy, attempt } = useAttempt();
  // A record comes from a file in the project, and its events are not checked one by one.
  const [isDamaged] = useErrorBoundary() as [unknown, unknown];
  const live = isActive(run) ? open.liveRun(id) : undefined;

  const action = live
    ? { label: "Cancel", perform: () => open.workspace.cancel(id) }
    : state === "Accepted"
      ? { label: "Apply", perform: () => open.apply(module, id).catch(explainConflict) }
      : { label: "Restart from snapshot", perform: () => open.restart(id).then(onRestarted) };

  return (
    <section class="card run" aria-label="Run">
      <div class="standing">
        <p role="status">
          <StateBadge state={state} />
        </p>
        <small>{state === "Running" ? <Stopwatch since={record.startedAt} /> : startOf(record)}</small>
        {record.appliedAt === undefined && (
          // Keyed, so that a press meant for Cancel can't land on Apply.
          <button
            key={action.label}
            type="button"
            class={state === "Accepted" ? "button small primary" : "button small"}
            onClick={() => isBusy || attempt(action.perform)}
          >
            {action.label}
          </button>
        )}
        {!live && (
          <DeleteButton
            label="Delete run"
            what="this run"
            onDelete={() => attempt(() => open.workspace.deleteRun(id))}
          />
        )}
        <p class="summary">
          <Prose
            text={summaryOf(run, open.entry.folder !== undefined, open.draftOf(module).differsFrom(record.sources))}
          />
        </p>
        <Problem text={isDamaged ? `The record of run ${id} is damaged, and can't be shown.` : problem} />
      </div>
      {!isDamaged && (
        <Tabs label="Views of the run" tabs={VIEWS} selected={view} onSelect={setView}>
          {view === "Activity" && <Activity record={record} live={live} />}
          {view === "Preview" && <Preview record={record} />}
          {view === "Changes" && <Changes record={record} />}
          {view === "Snapshot" && <Snapshot record={record} statement={live?.statement.value} />}
        </Tabs>
      )}
    </section>
  );
}
