// The menu of examples and drafts, and Run and Stop.
import { COMMAND_KEY } from "../running/run-shortcuts";
import { BLANK, EXAMPLES } from "./examples";
import { openDraft, openExample } from "./opened";
import type { Workspace } from "./use-opened";

interface Props {
  workspace: Workspace;
  running: boolean;
  onRun: () => void;
  onStop: () => void;
}

export function Toolbar({ workspace, running, onRun, onStop }: Props) {
  // The buttons use aria-disabled: a disabled button would drop the keyboard's focus as it was pressed.
  return (
    <div class="toolbar">
      <Menu workspace={workspace} />
      <button
        type="button"
        class="button primary"
        aria-disabled={running}
        aria-keyshortcuts="Control+Enter Meta+Enter"
        onClick={onRun}
      >
        Run <kbd aria-hidden="true">{COMMAND_KEY} Enter</kbd>
      </button>
      <button type="button" class="button" aria-disabled={!running} onClick={onStop}>
        Stop
      </button>
    </div>
  );
}

function Menu({ workspace: { opened, drafts, open } }: { workspace: Workspace }) {
  const chosen = opened.example?.id ?? opened.draft?.key ?? "link";
  const isListed = opened.example !== undefined || drafts.some(({ key }) => key === chosen);

  function choose(value: string): void {
    const example = [BLANK, ...EXAMPLES].find(({ id }) => id === value);
    open(example ? openExample(example) : openDraft(value));
  }

  return (
    <label>
      <span>Open</span>
      <select value={chosen} onChange={(event) => choose(event.currentTarget.value)}>
        {!isListed && <option value={chosen}>{opened.title}</option>}
        <option value={BLANK.id}>{BLANK.title}</option>
        {drafts.length > 0 && (
          <optgroup label="Your drafts">
            {drafts.map(({ key, title }) => (
              <option key={key} value={key}>
                {title}
              </option>
            ))}
          </optgroup>
        )}
        <optgroup label="Examples">
          {EXAMPLES.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </optgroup>
      </select>
    </label>
  );
}
