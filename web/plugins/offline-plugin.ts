// Builds the service worker once the rest of the site is written, with the list of those files inside it.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { build, type Plugin, type Rolldown } from "vite";
import type { SiteFile } from "../offline/protocol.ts";

/** Each is the name of its package's folder. */
const RUNTIMES = ["wllama", "wllama-compat", "pyodide"] as const;

function runtimeOf(output: Rolldown.OutputBundle[string] | undefined): SiteFile["runtime"] {
  const source = output?.type === "asset" ? output.originalFileNames[0] : undefined;
  return RUNTIMES.find((name) => source?.includes(`/${name}/`));
}

function filesIn(folder: string, bundle: Rolldown.OutputBundle): SiteFile[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)))
    .sort()
    .map((url) => {
      const hash = createHash("sha256").update(readFileSync(path.join(folder, url)));
      return { url, integrity: `sha256-${hash.digest("base64")}`, runtime: runtimeOf(bundle[url]) };
    });
}

export function offline(serviceWorker: string): Plugin {
  return {
    name: "myxo:offline",
    async writeBundle({ dir: outDir = "" }, bundle) {
      await build({
        configFile: false,
        logLevel: "warn",
        publicDir: false,
        define: { SITE_FILES: JSON.stringify(filesIn(outDir, bundle)) },
        build: {
          outDir,
          emptyOutDir: false,
          // A service worker serves only its own folder, and is updated by its address.
          rolldownOptions: { input: serviceWorker, output: { format: "iife", entryFileNames: "service-worker.js" } },
        },
      });
    },
  };
}
