// Names the browser's tab and history entry. The shell gives each page its own name; a page with parts may be more exact.
import { useEffect } from "preact/hooks";

export function setTitle(title: string | undefined): void {
  document.title = title ? `${title} · Myxo` : "Myxo: let a model write code, and run it without trusting it";
}

export function useTitle(title: string): void {
  useEffect(() => setTitle(title), [title]);
}
