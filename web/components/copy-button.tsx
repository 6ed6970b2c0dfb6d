// Copies text, and says whether that worked.
import { useEffect, useState } from "preact/hooks";

const CONFIRMATION_MS = 2000;

export function CopyButton({
  text,
  class: className,
  label = "Copy",
}: {
  text: string;
  class: string;
  label?: string;
}) {
  const [outcome, setOutcome] = useState<string>();

  useEffect(() => {
    if (!outcome) return undefined;
    const timer = setTimeout(() => setOutcome(undefined), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied");
    } catch {
      // There is no clipboard over plain HTTP, and a browser may refuse it.
      setOutcome("The browser won’t copy");
    }
  }

  return (
    <button type="button" class={className} aria-live="polite" onClick={() => void copy()}>
      {outcome ?? label}
    </button>
  );
}
