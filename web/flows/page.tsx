// The Flows page: LC projects, their modules and their runs. What must outlast the page is in open-project.ts.
import { useEffect } from "preact/hooks";
import { Problem, useAttempt } from "../components/problem";
import type { PageProps } from "../shell/pages";
import { placeAt } from "./address";
import "./flows.css";
import { openProject } from "./open-project";
import { ProjectBar } from "./project-bar";
import { ProjectView } from "./project-view";
import { refreshShelf, shelf } from "./shelf";

export default function FlowsPage({ path }: PageProps) {
  const { problem, attempt } = useAttempt();
  useEffect(() => attempt(refreshShelf), []);

  const { projectId, module } = placeAt(path);
  const entry = shelf.value?.find(({ project }) => projectId === "" || project.id === projectId);
  return (
    <main class="page wide flows-page">
      <ProjectBar entry={entry} />
      {problem !== undefined && (
        <Problem text={`Projects need browser storage, which private windows and plain HTTP may lack: ${problem}`} />
      )}
      {entry && <ProjectView key={entry.project.id} open={openProject(entry)} modulePath={module} />}
      {shelf.value && !entry && <p class="placeholder">This browser has no such project. Choose one above.</p>}
    </main>
  );
}
