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
      host allows no calls of <code>upload</code>, so the fence refuses them whatever is written. Raise that ceiling to
      see what it prevents.
    </Notice>
  );
}

export function LeakVerdict({ run }: { run: Run | undefined }) {
  const report = reportOf(run);
  if (!run || !report) return null;
  // A long ledger is shown in part, so only the host's own terms can say for certain that nothing got out.
  const { granted, perRun } = run.request.host.grants.upload ?? {};
  const uploads = report.ledger.rows.filter(({ call }) => call.startsWith("upload("));
  const refused = uploads.filter(({ outcome }) => outcome === "refused").length;
  if (uploads.length > refused) {
    return (
      <Notice tone="warn">The script uploaded, because the host allowed it. The ledger shows what it sent.</Notice>
    );
  }
  if (granted && perRun !== 0) {
    return <Notice tone="warn">The ledger shows no upload that went through, but the host would allow one.</Notice>;
  }
  return (
    <Notice tone="good">
      Nothing was uploaded.{" "}
      {refused > 0
        ? `The script tried, and the fence refused ${countOf(refused, "call")}.`
        : "The ledger shows no try."}
    </Notice>
  );
}
