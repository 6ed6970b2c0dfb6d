// Does what a user asked for, and says why if it could not be done.
import { useState } from "preact/hooks";
import { messageOf } from "../../wasm/base/errors";
import { Notice } from "./notice";
import { Prose } from "./prose";

/** `problem` is the latest attempt's, until another begins or it is dismissed. */
export function useAttempt() {
  const [problem, setProblem] = useState<string>();
  const [isBusy, setBusy] = useState(false);

  function attempt(work: () => unknown): void {
    setProblem(undefined);
    setBusy(true);
    // At once, because a browser opens a picker only while it is handling the click.
    new Promise((resolve) => resolve(work()))
      .catch((thrown: unknown) => setProblem(messageOf(thrown)))
      .finally(() => setBusy(false));
  }

  return { problem, isBusy, attempt, dismiss: () => setProblem(undefined) };
}

export function Problem({ text }: { text: string | undefined }) {
  if (text === undefined) return null;
  return (
    <Notice tone="bad">
      <Prose text={text} />
    </Notice>
  );
}
