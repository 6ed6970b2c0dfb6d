// Builds the site into build/site, as static files that work under any sub-path.
import { defineConfig } from "vite";
import { offline } from "./plugins/offline-plugin.ts";

const root = import.meta.dirname;

export default defineConfig({
  root,
  base: "./",
  plugins: [offline(`${root}/offline/service-worker.ts`)],
  build: {
    outDir: "../build/site",
    emptyOutDir: true,
    // The content security policy would refuse to fetch a data: address.
    assetsInlineLimit: 0,
  },
  worker: { format: "es" },
});
