// The scripts that a newer one replaced, each of which can be brought back.
import { clip } from "../../worker/playground/preview";
import { SmallButton } from "../components/small-button";
import type { Desk } from "./desk";

export function EarlierScripts({ desk }: { desk: Desk }) {
  const scripts = desk.setAside.value;
  if (scripts.length === 0) return null;
  return (
    <details class="earlier-scripts">
      <summary class="muted">Earlier scripts ({scripts.length})</summary>
      <ul>
        {scripts.map((script, index) => (
          <li key={index} class="row">
            <span>
              {script.origin}, for “{clip(script.task, 60)}”
            </span>
            <SmallButton onClick={() => desk.review(script)}>Bring back</SmallButton>
          </li>
        ))}
      </ul>
    </details>
  );
}
