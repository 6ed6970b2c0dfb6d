// Shows a candidate's page, which is hostile, in a sandboxed frame with an opaque origin.
// There are two frames. A sandboxed one placed directly here would inherit the site's policy, which forbids the page's
// scripts and allows requests; one loaded from an address would miss the service worker, and so its isolation headers.
import { useLayoutEffect, useState } from "preact/hooks";
import { clip } from "../../worker/playground/preview";
import { Notice } from "../components/notice";
import wallUrl from "./preview-frame.html?url";

type Files = Record<string, string>;
type Wall = Window & typeof globalThis;

const LINKS = [
  { selector: "script[src]", attribute: "src", type: "text/javascript" },
  { selector: "link[href]", attribute: "href", type: "text/css" },
];

/**
 * Runs first in the page. An opaque origin has no storage, so it gets one in memory, as it did in the gate. Its errors
 * are passed up, since the page would otherwise just lie dead.
 */
const PRELUDE = `for (const name of ["localStorage", "sessionStorage"]) {
  const stored = new Map();
  const value = {
    getItem: (key) => stored.get(String(key)) ?? null,
    setItem: (key, text) => void stored.set(String(key), String(text)),
    removeItem: (key) => void stored.delete(String(key)),
    clear: () => stored.clear(),
  };
  Object.defineProperty(window, name, { value });
}
addEventListener("error", ({ message }) => parent.postMessage(String(message), "*"));
addEventListener("unhandledrejection", ({ reason }) => parent.postMessage(String(reason), "*"));`;

/** The page with its scripts and stylesheets inside it. As addresses, they keep their order and need no escaping. */
function selfContained(wall: Wall, files: Files, page: string): string {
  // A parsed document is inert. The wall's parser is used so that inline styles don't breach the site's policy.
  const parsed = new wall.DOMParser().parseFromString(files[page] ?? "", "text/html");
  const contents = new Map(Object.entries(files).map(([path, text]) => [`file:///${path}`, text]));
  for (const { selector, attribute, type } of LINKS) {
    for (const element of parsed.querySelectorAll(selector)) {
      const address = URL.parse(element.getAttribute(attribute) ?? "", `file:///${page}`);
      const text = contents.get(address?.href.replace(/[?#].*/, "") ?? "");
      if (text === undefined) continue;
      element.setAttribute(attribute, `data:${type};charset=utf-8,${encodeURIComponent(text)}`);
    }
  }
  parsed.head.prepend(Object.assign(parsed.createElement("script"), { text: PRELUDE }));
  return `<!doctype html>${parsed.documentElement.outerHTML}`;
}

export function PageFrame({ files, page }: { files: Files; page: string }) {
  const [wall, setWall] = useState<Wall | null>(null);
  const [error, setError] = useState<string>();

  useLayoutEffect(() => {
    if (!wall) return undefined;
    const frame = wall.document.createElement("iframe");
    frame.title = page;
    // Without allow-forms a form would get no submit event. The wall's policy stops it from being sent.
    frame.sandbox.add("allow-scripts", "allow-forms");
    frame.srcdoc = selfContained(wall, files, page);
    wall.document.body.replaceChildren(frame);

    setError(undefined);
    function hear({ source, data }: MessageEvent): void {
      if (source === frame.contentWindow && typeof data === "string") setError((first) => first ?? clip(data, 300));
    }
    wall.addEventListener("message", hear);
    return () => wall.removeEventListener("message", hear);
  }, [wall, files, page]);

  /** Whatever else a host might answer with, such as its error page, has no such policy. */
  function adopt({ contentDocument, contentWindow }: HTMLIFrameElement): void {
    const policy = contentDocument?.querySelector("meta[content^=\"default-src 'none'\"]");
    setWall(policy ? (contentWindow as Wall) : null);
  }

  return (
    <>
      {error !== undefined && <Notice tone="warn">The page says that it met an error: {error}</Notice>}
      <iframe key="wall" title="Preview" src={wallUrl} onLoad={(event) => adopt(event.currentTarget)} />
    </>
  );
}
