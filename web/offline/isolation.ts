// Decides whether to reload, so that the service worker's headers apply.
// Ask before showing anything that takes input: then a reload has nothing to lose. The site works without isolation.
import { registration, SERVICE_WORKER } from "./registration";

/** How long a first visit may be held up. A service worker that takes longer isolates the next visit. */
const PATIENCE_MS = 1500;

export async function shouldReloadToIsolate(): Promise<boolean> {
  if (crossOriginIsolated || !("serviceWorker" in navigator) || wasReloaded()) return false;
  // It served this page to no effect, as in another site's frame.
  if (navigator.serviceWorker.controller?.scriptURL === SERVICE_WORKER) return false;
  return Promise.race([registration.then(Boolean), falseAfter(PATIENCE_MS)]);
}

/** A reload never leads to another, so there can be no loop, and no flag has to be stored. */
function wasReloaded(): boolean {
  const [navigation] = performance.getEntriesByType("navigation");
  return !(navigation instanceof PerformanceNavigationTiming) || navigation.type === "reload";
}

function falseAfter(ms: number): Promise<false> {
  return new Promise((resolve) => AbortSignal.timeout(ms).addEventListener("abort", () => resolve(false)));
}
