// What a page that needs a model shows when there is none.
import { Notice } from "../components/notice";

export function NoModels({ problem }: { problem: string | undefined }) {
  return (
    <Notice tone="warn">
      {problem ?? "No model is installed."} <a href="#/models">Set one up on the Models page.</a>
    </Notice>
  );
}
