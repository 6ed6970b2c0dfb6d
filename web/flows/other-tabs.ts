// Tells the site's other tabs when a project changes, and hears the same from them.
import type { SharedProject } from "myxo-wasm/lc";

/** Typing saves at every key, and one look at the project is enough for all of them. */
const PAUSE_MS = 200;

/** Stands for the list of projects. */
export const SHELF = "";

const channel = new BroadcastChannel("myxo flows");

export const announce = (projectId: string): void => channel.postMessage(projectId);

export function onAnnounced(projectId: string, follow: () => Promise<unknown>): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  channel.addEventListener("message", ({ data }) => {
    if (data !== projectId) return;
    clearTimeout(timer);
    // The project may be gone by then, which the list of projects will say.
    timer = setTimeout(() => void follow().catch(() => undefined), PAUSE_MS);
  });
}

export function announcing(project: SharedProject): SharedProject {
  const tell = (): void => announce(project.id);
  return {
    ...project,
    write: (path, text) => project.write(path, text).then(tell),
    remove: (path) => project.remove(path).then(tell),
  };
}
