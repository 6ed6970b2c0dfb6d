// Adds the headers that isolate the site, and so give its workers shared memory, on a host that can't send them.
// It is built as a classic script, so it must import nothing that the page does.
/// <reference lib="webworker" />

declare const self: ServiceWorkerGlobalScope;

const ISOLATION_HEADERS = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/** Other sites may live in folders below this one, and the headers could break them. */
function isOwnFile(url: string): boolean {
  const { scope } = self.registration;
  return url.startsWith(scope) && /^(?:assets\/|(?:index\.html)?(?:[?#]|$))/.test(url.slice(scope.length));
}

function isolated(response: Response): Response {
  // A redirect can't be read or copied. Where it leads is a new request.
  if (response.type === "opaqueredirect") return response;
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(ISOLATION_HEADERS)) headers.set(name, value);
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}

// It stores no files, so a new version can take over open pages at once.
self.addEventListener("install", () => void self.skipWaiting());

self.addEventListener("fetch", (event) => {
  if (isOwnFile(event.request.url)) event.respondWith(fetch(event.request).then(isolated));
});

export {};
