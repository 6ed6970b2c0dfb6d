// Bundles page/, which runs wllama, and serves it on loopback with the headers that threads need.
import path from "node:path";

import { build, preview } from "vite";

const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

/** Gives Vite's preview server. */
export async function serveSite(outDir) {
  const config = {
    root: path.join(import.meta.dirname, "page"),
    configFile: false,
    logLevel: "error",
    build: { outDir, minify: false },
    worker: { format: "es" },
    preview: { host: "127.0.0.1", port: 0, headers: ISOLATION },
  };
  await build(config);
  return preview(config);
}
