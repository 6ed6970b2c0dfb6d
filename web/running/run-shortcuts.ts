// Ctrl or ⌘ with Enter runs the script from anywhere on the page, and with Shift too its tests.
import { useLayoutEffect } from "preact/hooks";

export const COMMAND_KEY = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";

export function useRunShortcuts(onRun: (tests: boolean) => void): void {
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      if (document.querySelector("dialog[open]")) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.repeat) return;
      // A number that is being typed takes effect first, as it does when Run is clicked.
      if (event.target instanceof HTMLInputElement && event.target.type === "text")
        event.target.dispatchEvent(new Event("change"));
      onRun(event.shiftKey);
    }
    // Captured, because the editor would take the same keys to insert a line.
    addEventListener("keydown", onKeyDown, { capture: true });
    return () => removeEventListener("keydown", onKeyDown, { capture: true });
  }, [onRun]);
}
