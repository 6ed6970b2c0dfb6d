// Asks the user about a call that has passed the fence and needs a yes. The run waits, and its clock with it.
import { useRef } from "preact/hooks";
import { Prose } from "../components/prose";
import { formatCount } from "../components/units";
import "./running.css";
import { SourceLink, type Reveal } from "./source-link";
import type { Decide, Run } from "./use-run";

interface Props {
  run: Run | undefined;
  onDecide: Decide;
  onReveal?: Reveal;
}

export function ApprovalPrompt({ run, onDecide, onReveal }: Props) {
  const region = useRef<HTMLElement>(null);
  const [call, ...others] = run?.approvals ?? [];

  function answer(approved: boolean): void {
    if (!call) return;
    region.current?.focus({ preventScroll: true });
    onDecide(call, approved);
  }

  // The region outlives each question, to keep the keyboard's place and to have the next one read aloud.
  return (
    <section class="approval-prompt" aria-label="Approval" aria-live="assertive" tabIndex={-1} ref={region}>
      {call && (
        <div key={call.id}>
          <h2>Allow this call?</h2>
          <code>{call.call}</code>
          <p>
            From <SourceLink place={call} onReveal={onReveal} />.
            {call.amount !== undefined && ` Its amount is ${call.amount}.`}
            {call.leaving && <Prose text={` It could let out ${call.leaving}.`} />}
            {others.length > 0 && ` ${formatCount(others.length)} more waiting.`}
          </p>
          <div class="choices">
            <button type="button" class="button" onClick={() => answer(false)}>
              Refuse
            </button>
            <button type="button" class="button primary" onClick={() => answer(true)}>
              Approve
            </button>
          </div>
        </div>
      )}
    </section>
  );
}
