// The models in this browser's storage, those on their way there, and the room that is left.
import type { InstallProgress, UnfinishedDownload } from "myxo-wasm/ai";
import { useEffect, useState } from "preact/hooks";
import { Card } from "../components/card";
import { Problem, useAttempt } from "../components/problem";
import { Progress } from "../components/progress";
import { formatSize } from "../components/units";
import { downloadModel, type Install, installs } from "./installs";
import { refreshStored, storedListing, storedModels, unfinishedDownloads, unloadKept } from "./site-models";

export function InstalledPanel() {
  const listing = storedListing.value;
  const [storageUse, setStorageUse] = useState<string>();
  const { problem, attempt } = useAttempt();

  useEffect(() => {
    if (listing && listing.problem === undefined) void describeStorage().then(setStorageUse);
  }, [listing]);

  function remove(id: string): void {
    if (!confirm(`Delete ${id} from this browser?`)) return;
    attempt(() => Promise.all([unloadKept(), storedModels.value.delete(id)]).then(refreshStored));
  }

  const isUnderWay = ({ url }: UnfinishedDownload): boolean =>
    installs.value.some(({ source, problem }) => source === url && problem.value === undefined);
  const unfinished = unfinishedDownloads.value.filter((download) => !isUnderWay(download));

  return (
    <Card flush title="In this browser" aside={storageUse}>
      <Problem text={problem ?? listing?.problem} />
      <ul class="rows">
        {listing?.models.length === 0 && installs.value.length + unfinished.length === 0 && (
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
              onClick={() => remove(model.id)}
            >
              Delete
            </button>
          </li>
        ))}
        {unfinished.map(({ id, url, bytes, totalBytes }) => (
          <li key={id}>
            <div>
              <strong>{id}</strong>
              <p>
                Stopped at {formatSize(bytes)} of {formatSize(totalBytes)}
              </p>
            </div>
            <button type="button" class="button" aria-label={`Resume ${id}`} onClick={() => downloadModel(url)}>
              Resume
            </button>
            <button type="button" class="button" aria-label={`Delete ${id}`} onClick={() => remove(id)}>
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
