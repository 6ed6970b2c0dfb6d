// One version's files, in the cache that every version of this copy of the site shares.
// index.html is stored after all that it leads to, and answers only from then on: so a stored page is always whole.
/// <reference lib="webworker" />
import { PrecacheController } from "workbox-precaching/PrecacheController.js";
import type { SiteFile } from "./protocol";

const DOCUMENT = "index.html";

/** wllama's own test for whether it uses its compatibility build, which it never does on Firefox. */
function neededRuntime(): SiteFile["runtime"] {
  if (/Firefox\/[\d.]+(?:\s|$)/.test(navigator.userAgent)) return "wllama";
  const MEMORY_64 = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 5, 3, 1, 4, 1);
  return "Suspending" in WebAssembly && WebAssembly.validate(MEMORY_64) ? "wllama" : "wllama-compat";
}

export class SiteCache {
  readonly #scope: string;
  readonly #files: readonly SiteFile[];
  readonly #precache: PrecacheController;

  constructor(scope: string, files: readonly SiteFile[]) {
    this.#scope = scope;
    this.#files = files;
    // Named by the scope, so that another copy of the site on this origin has its own.
    this.#precache = new PrecacheController({ cacheName: `myxo-site ${scope}` });
    this.#precache.addToCacheList(
      files.map(({ url, integrity }) => ({ url, revision: url.startsWith("assets/") ? null : integrity })),
    );
  }

  /** The file of this version that an address names. */
  fileAt(address: string): SiteFile | undefined {
    const path = this.#pathOf(address);
    return this.#files.find(({ url }) => url === path);
  }

  /** Other sites may live in folders below this one, and must be left alone. An asset may be another version's. */
  owns(address: string): boolean {
    return this.fileAt(address) !== undefined || (this.#pathOf(address)?.startsWith("assets/") ?? false);
  }

  async respondTo(event: FetchEvent): Promise<Response> {
    const file = this.fileAt(event.request.url);
    // Any failure of the cache, such as a full disk, leaves the network to answer.
    const response = await this.#answer(event, file).catch(() => undefined);
    return response ?? fetch(event.request);
  }

  /** Downloads what is missing, a file at a time so that the page keeps most of the line. Rejects if any is not as built. */
  async store(event: ExtendableEvent): Promise<void> {
    const needed = neededRuntime();
    const inOrder = [
      ...this.#files.filter(({ url, runtime }) => !runtime && url !== DOCUMENT),
      ...this.#files.filter(({ url }) => url === DOCUMENT),
      ...this.#files.filter(({ runtime }) => runtime === needed),
    ];
    for (const file of inOrder) await this.#storedOrDownloaded(event, file);
  }

  async dropOtherVersions(event: ExtendableEvent): Promise<void> {
    await this.#precache.activate(event);
  }

  #pathOf(address: string): string | undefined {
    if (!address.startsWith(this.#scope)) return undefined;
    return address.slice(this.#scope.length).replace(/[?#].*/, "") || DOCUMENT;
  }

  #answer(event: FetchEvent, file: SiteFile | undefined): Promise<Response | undefined> {
    // A tab that was opened before an update still asks for its own version's assets.
    if (!file) return caches.match(event.request.url, { cacheName: this.#precache.strategy.cacheName });
    return file.url === DOCUMENT ? this.#precache.matchPrecache(DOCUMENT) : this.#storedOrDownloaded(event, file);
  }

  #storedOrDownloaded(event: ExtendableEvent, { url, integrity }: SiteFile): Promise<Response> {
    // The HTTP cache may hold the last version's index.html, or the host's error page for a file that came late.
    const request = new Request(url, { integrity, cache: "no-cache" });
    const params = { integrity, cacheKey: this.#precache.getCacheKeyForURL(url) };
    return this.#precache.strategy.handle({ event, request, params });
  }
}
