// What the script emits, as it arrives.
import { useLayoutEffect, useRef } from "preact/hooks";
import { OutputLog } from "./output-log";
import { Panel } from "./panel";
import type { Run } from "./use-run";

export function OutputPanel({ run }: { run: Run | undefined }) {
  return (
    <Panel title="Output" class="output">
      {run?.output ? (
        <GrowingText key={run.id} text={run.output} />
      ) : (
        <p class="empty">{run?.ending ? "The script emitted nothing." : "What the script emits appears here."}</p>
      )}
    </Panel>
  );
}

/** `text` may only be added to; give the component a new key to start again. */
function GrowingText({ text }: { text: string }) {
  const slot = useRef<HTMLDivElement>(null);
  const log = useRef<OutputLog>(null);

  useLayoutEffect(() => {
    if (slot.current) log.current = new OutputLog(slot.current);
    return () => log.current?.dispose();
  }, []);

  useLayoutEffect(() => {
    // The last line's newline waits for the next line, so that the log doesn't end in a blank one.
    log.current?.extendTo(text.endsWith("\n") ? text.slice(0, -1) : text);
  }, [text]);

  return <div class="log" ref={slot} />;
}
