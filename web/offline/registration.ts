// Installs the service worker. The site works without one, though only online and without isolation.

export const SERVICE_WORKER = new URL("service-worker.js", document.baseURI).href;

/** Resolves once this copy of the site has an active service worker, or with nothing if it can't have one. */
export const registration: Promise<ServiceWorkerRegistration | undefined> = register();

async function register(): Promise<ServiceWorkerRegistration | undefined> {
  try {
    const registered = await navigator.serviceWorker.register(SERVICE_WORKER);
    // Not `serviceWorker.ready`, which a copy of the site in a folder above this one may have settled.
    const { installing, waiting } = registered;
    while (!registered.active) {
      const worker = installing ?? waiting;
      if (!worker || worker.state === "redundant") return undefined;
      await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
    }
    return registered;
  } catch {
    // Plain HTTP and some private windows have no service workers; or the settings forbid it; or the download failed.
    return undefined;
  }
}
