// Has the service worker store the site, and says when that is done or a newer version is ready. It never reloads unasked.
import { useEffect, useState } from "preact/hooks";
import type { StoreReply, StoreRequest } from "./protocol";
import { registration, SERVICE_WORKER } from "./registration";

type Status = "stored" | "outdated" | undefined;

function askToStore(worker: ServiceWorker): Promise<StoreReply> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ script: import.meta.url } satisfies StoreRequest, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }: MessageEvent<StoreReply>) => resolve(data)));
}

function statusOf({ stored, current }: StoreReply): Status {
  if (!stored) return undefined;
  if (current) return "stored";
  // A hard reload passes the service worker by, and may have fetched a version newer than its own.
  return navigator.serviceWorker.controller?.scriptURL === SERVICE_WORKER ? "outdated" : undefined;
}

async function followStatus(onStatus: (status: Status) => void): Promise<void> {
  const registered = await registration;
  if (!registered) return;
  const ask = () => {
    const worker = registered.active;
    if (worker) void askToStore(worker).then((reply) => worker === registered.active && onStatus(statusOf(reply)));
  };
  navigator.serviceWorker.addEventListener("controllerchange", ask);
  addEventListener("online", ask);
  ask();
}

export function OfflineStatus() {
  const [status, setStatus] = useState<Status>();
  useEffect(() => void followStatus(setStatus), []);

  return (
    <p class="offline-status" aria-live="polite">
      {status === "stored" && <span>Works offline</span>}
      {status === "outdated" && (
        <button type="button" class="button small primary" onClick={() => location.reload()}>
          Reload to update
        </button>
      )}
    </p>
  );
}
