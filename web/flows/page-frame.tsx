// Shows a candidate's page, which is hostile, in a sandboxed frame with an opaque origin.
// There are two frames. A sandboxed one placed directly here would inherit the site's policy, which forbids the page's
// scripts and allows requests; one loaded from an address would miss the service worker, and so its isolation headers.
import { useLayoutEffect, useState } from "preact/hooks";
import wallUrl from "./preview-frame.html?url";

type Files = Record<string, string>;
type Wall = Window & typeof globalThis;

const LINKS = [
  { selector: "script[src]", attribute: "src", type: "text/javascript" },
  { selector: "link[href]", attribute: "href", type: "text/css" },
];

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
  return `<!doctype html>${parsed.documentElement.outerHTML}`;
}

export function PageFrame({ files, page }: { files: Files; page: string }) {
  const [wall, setWall] = useState<Wall | null>(null);

  useLayoutEffect(() => {
    if (!wall) return;
    const frame = wall.document.createElement("iframe");
    frame.title = page;
    // Without allow-forms a form would get no submit event. The wall's policy stops it from being sent.
    frame.sandbox.add("allow-scripts", "allow-forms");
    frame.srcdoc = selfContained(wall, files, page);
    wall.document.body.replaceChildren(frame);
  }, [wall, files, page]);

  /** Whatever else a host might answer with, such as its error page, has no such policy. */
  function adopt({ contentDocument, contentWindow }: HTMLIFrameElement): void {
    const policy = contentDocument?.querySelector("meta[content^=\"default-src 'none'\"]");
    setWall(policy ? (contentWindow as Wall) : null);
  }

  return <iframe title="Preview" src={wallUrl} onLoad={(event) => adopt(event.currentTarget)} />;
}
