// The example menu, Run and Stop, and Run's keyboard shortcut.
import { useLayoutEffect } from "preact/hooks";
import { EXAMPLES, type Example } from "./examples";

const RUN_KEYS = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘ Enter" : "Ctrl Enter";

interface Props {
  example: Example;
  running: boolean;
  onOpen: (example: Example) => void;
  onRun: () => void;
  onStop: () => void;
}

export function Toolbar({ example, running, onOpen, onRun, onStop }: Props) {
  useRunShortcut(onRun);

  // The buttons use aria-disabled: a disabled button would drop the keyboard's focus as it was pressed.
  return (
    <div class="toolbar">
      <label>
        <span>Example</span>
        <select value={example.id} onChange={(event) => onOpen(EXAMPLES[event.currentTarget.selectedIndex] ?? example)}>
          {EXAMPLES.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </select>
      </label>
      <button
        type="button"
        class="button primary"
        aria-disabled={running}
        aria-keyshortcuts="Control+Enter Meta+Enter"
        onClick={onRun}
      >
        Run <kbd aria-hidden="true">{RUN_KEYS}</kbd>
      </button>
      <button type="button" class="button" aria-disabled={!running} onClick={onStop}>
        Stop
      </button>
    </div>
  );
}

function useRunShortcut(onRun: () => void): void {
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      event.stopPropagation();
      onRun();
    }
    // Captured, because the editor would take the same keys to insert a line.
    addEventListener("keydown", onKeyDown, { capture: true });
    return () => removeEventListener("keydown", onKeyDown, { capture: true });
  }, [onRun]);
}
