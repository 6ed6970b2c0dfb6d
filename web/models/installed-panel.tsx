// The models in this browser's storage, those on their way there, and the room that is left.
import type { InstallProgress, ModelInfo } from "myxo-wasm/ai";
import { useEffect, useState } from "preact/hooks";
import { Card } from "../components/card";
import { Problem, useAttempt } from "../components/problem";
import { Progress } from "../components/progress";
import { formatSize } from "../components/units";
import { type Install, installs } from "./installs";
import { refreshStored, storedListing, storedModels } from "./site-models";

export function InstalledPanel() {
  const listing = storedListing.value;
  const [storageUse, setStorageUse] = useState<string>();
  const { problem, attempt } = useAttempt();

  useEffect(() => {
    if (listing && listing.problem === undefined) void describeStorage().then(setStorageUse);
  }, [listing]);

  function remove({ id, displayName }: ModelInfo): void {
    if (confirm(`Delete ${displayName} from this browser?`))
      attempt(() => storedModels.value.delete(id).then(refreshStored));
  }

  return (
    <Card flush title="In this browser" aside={storageUse}>
      <Problem text={problem ?? listing?.problem} />
      <ul class="rows">
        {listing?.models.length === 0 && installs.value.length === 0 && (
          <li class="muted">No model is installed yet.</li>
        )}
        {listing?.models.map((model) => (
          <li key={model.id}>
            <div>
              <strong>{model.displayName}</strong>
              <p>{formatSize(model.sizeBytes)}</p>
            </div>
            <button
              type="button"
              class="button"
              aria-label={`Delete ${model.displayName}`}
              onClick={() => remove(model)}
            >
              Delete
            </button>
          </li>
        ))}
        {installs.value.map((install) => (
          <InstallRow key={install} install={install} />
        ))}
      </ul>
    </Card>
  );
}

async function describeStorage(): Promise<string> {
  const { usage = 0, quota = 0 } = await navigator.storage.estimate();
  return `${formatSize(usage)} of ${formatSize(quota)} used`;
}

function InstallRow({ install }: { install: Install }) {
  const [progress, problem] = [install.progress.value, install.problem.value];
  // An address's query may hold a token.
  const name = install.source.replace(/^https?:[^?#]*\/([^?#]+).*/, "$1");
  const total = progress?.stage === "copying" ? progress.totalBytes : undefined;
  return (
    <li>
      {problem === undefined ? (
        <Progress label={name} detail={describeProgress(progress)} value={total && progress?.bytes} max={total} />
      ) : (
        <div>
          <strong>{name}</strong>
          <Problem text={problem} />
        </div>
      )}
      <button type="button" class="button" onClick={() => install.dismiss()}>
        {problem === undefined ? "Cancel" : "Dismiss"}
      </button>
    </li>
  );
}

function describeProgress(progress: InstallProgress | undefined): string {
  if (!progress) return "Starting…";
  const { stage, bytes, totalBytes } = progress;
  if (stage === "checking") return "Checking that it loads…";
  return totalBytes === undefined ? formatSize(bytes) : `${formatSize(bytes)} of ${formatSize(totalBytes)}`;
}
