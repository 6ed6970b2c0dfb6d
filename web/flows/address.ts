// The page's addresses, `#/flows/PROJECT/MODULE`, so that reloading and Back keep the user's place.

export interface Place {
  projectId: string;
  /** Empty if the address names none. */
  module: string;
}

export function addressOf(projectId: string, module = ""): string {
  return `#/flows/${encodeURI(`${projectId}/${module}`)}`;
}

export function goTo(projectId: string, module?: string): void {
  location.hash = addressOf(projectId, module);
}

let lastPath = "";

/** The bare address, as in the site's menu, leads back to where the user was. */
export function placeAt(path: string): Place {
  lastPath = path || lastPath;
  const [projectId = "", ...module] = decoded(lastPath).split("/");
  return { projectId, module: module.join("/") };
}

function decoded(path: string): string {
  try {
    return decodeURI(path);
  } catch {
    // No project has such a name, which the page will say.
    return path;
  }
}
