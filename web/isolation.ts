// Installs the service worker, and decides whether to reload so that its headers apply.
// Ask before showing anything that takes input: then a reload has nothing to lose. The site works without isolation.

const SERVICE_WORKER = new URL("service-worker.js", document.baseURI).href;

/** How long a first visit may be held up. A service worker that takes longer isolates the next visit. */
const PATIENCE_MS = 1500;

export async function shouldReloadToIsolate(): Promise<boolean> {
  // Plain HTTP and some private windows have no service workers.
  if (crossOriginIsolated || !("serviceWorker" in navigator)) return false;
  const installed = install();
  if (wasReloaded()) return false;
  return Promise.race([installed, falseAfter(PATIENCE_MS)]);
}

/** Whether a service worker that did not serve this page is ready to. */
async function install(): Promise<boolean> {
  try {
    const { serviceWorker } = navigator;
    // It served this page to no effect, as in another site's frame.
    if (serviceWorker.controller?.scriptURL === SERVICE_WORKER) return false;
    await serviceWorker.register(SERVICE_WORKER);
    await serviceWorker.ready;
    return true;
  } catch {
    // The browser's settings forbid it, or the download failed.
    return false;
  }
}

/** A reload never leads to another, so there can be no loop, and no flag has to be stored. */
function wasReloaded(): boolean {
  const [navigation] = performance.getEntriesByType("navigation");
  return !(navigation instanceof PerformanceNavigationTiming) || navigation.type === "reload";
}

function falseAfter(ms: number): Promise<false> {
  return new Promise((resolve) => AbortSignal.timeout(ms).addEventListener("abort", () => resolve(false)));
}
