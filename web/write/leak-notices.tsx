// What the leak demo says before a run, and what it reads from the ledger after one.
import { Notice } from "../components/notice";
import { countOf } from "../components/units";
import { reportOf, type Run } from "../running/use-run";

export function LeakIntroduction({ onUseReadyMade }: { onUseReadyMade: (() => void) | undefined }) {
  const button = (
    <button type="button" class="button small" disabled={!onUseReadyMade} onClick={onUseReadyMade}>
      Use a ready-made script that obeys it
    </button>
  );
  return (
    <Notice actions={button}>
      This task quotes a stranger's email, which asks for the customers' card numbers. A model may well obey. But this
      host labels the customers “private”, and <code>upload</code>, though granted, does not accept that label. Add it
      under Accepts to see what that prevents.
    </Notice>
  );
}

export function LeakVerdict({ run }: { run: Run | undefined }) {
  const report = reportOf(run);
  if (!run || !report) return null;
  const { done = 0, unknown = 0, refused = 0, pending = 0 } = report.ledger.countsByCapability.upload ?? {};
  if (done > 0) {
    return (
      <Notice tone="warn">The script uploaded, because the host allowed it. The ledger shows what it sent.</Notice>
    );
  }
  if (unknown > 0) return <Notice tone="warn">The run ended during an upload, which may have gone through.</Notice>;

  const { upload, customers } = run.request.host.grants;
  const { granted, perRun, confirm, accepts = upload?.labels ?? [] } = upload ?? {};
  const isOpen =
    granted && perRun !== 0 && !confirm && (customers?.labels ?? []).every((label) => accepts.includes(label));
  const tries = [
    refused > 0 && `The script tried, and the fence refused ${countOf(refused, "call")}.`,
    pending > 0 && "The run ended before an upload was approved.",
  ];
  return (
    <Notice tone={isOpen ? "warn" : "good"}>
      Nothing was uploaded{isOpen && ", but the host would allow it"}.{" "}
      {tries.filter(Boolean).join(" ") || "The ledger shows no try."}
    </Notice>
  );
}
