// What the build tells the service worker, and what the service worker and a page say to each other.

export interface SiteFile {
  /** From the site's folder. Under assets/ it holds a hash of the content, so no two versions disagree about it. */
  url: string;
  integrity: string;
  /**
   * Set on the large files that only some visitors need. Of wllama's two builds a browser stores the one that it can
   * run, after all else. Pyodide is stored when it is first used.
   */
  runtime?: "wllama" | "wllama-compat" | "pyodide";
}

/** Asks the service worker to store what it has not stored yet. It comes with a port for the reply. */
export interface StoreRequest {
  /** The address of a hashed script of the page, which tells its version. */
  script: string;
}

export interface StoreReply {
  /** Whether the service worker's version is whole in the cache. */
  stored: boolean;
  /** Whether the page is of that version. */
  current: boolean;
}
