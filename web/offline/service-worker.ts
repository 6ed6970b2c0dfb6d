// Serves the site from the cache, and adds the headers that a static host can't send. docs/guide.md describes both.
/// <reference lib="webworker" />
import type { SiteFile, StoreReply, StoreRequest } from "./protocol";
import { SiteCache } from "./site-cache";

declare const self: ServiceWorkerGlobalScope;

/** Filled in by the build. Any change to the site therefore changes this script, which is how a browser learns of it. */
declare const SITE_FILES: SiteFile[];

/** They give the site's workers shared memory. */
const ISOLATION_HEADERS = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/** The policy in index.html does not reach into a worker. These run untrusted code, and get no way to another host. */
const WORKER_POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'";

const { registration } = self;
const cache = new SiteCache(registration.scope, SITE_FILES);

function withHeaders(response: Response, { destination }: Request): Response {
  // A redirect can't be read or copied. Where it leads is a new request.
  if (response.type === "opaqueredirect") return response;
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(ISOLATION_HEADERS)) headers.set(name, value);
  if (destination === "worker") headers.append("Content-Security-Policy", WORKER_POLICY);
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}

/** The first version takes over at once, because the page waits to be isolated. An update does so only when whole. */
async function install(event: ExtendableEvent): Promise<void> {
  if (registration.active) await cache.store(event);
  await self.skipWaiting();
}

async function storeFor(event: ExtendableMessageEvent): Promise<StoreReply> {
  const current = cache.fileAt((event.data as StoreRequest).script) !== undefined;
  try {
    await cache.store(event);
  } catch {
    // The network or the disk gave out. What was stored stays, and the page asks again.
    return { stored: false, current };
  }
  // Other files may be those of an older tab, or of an update that is on its way.
  const isOnlyTab = (await self.clients.matchAll({ type: "window" })).every(({ id }) => id === senderOf(event));
  if (current && isOnlyTab && !registration.installing && !registration.waiting) await cache.dropOtherVersions(event);
  return { stored: true, current };
}

const senderOf = ({ source }: ExtendableMessageEvent) => (source instanceof Client ? source.id : undefined);

self.addEventListener("install", (event) => event.waitUntil(install(event)));

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => {
  event.waitUntil(storeFor(event).then((reply) => event.ports[0]?.postMessage(reply)));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !cache.owns(request.url)) return;
  event.respondWith(cache.respondTo(event).then((response) => withHeaders(response, request)));
});
