// Builds the site into build/site, as static files that work under any sub-path.
import { defineConfig } from "vite";
import { manual } from "./plugins/manual-plugin.ts";
import { offline } from "./plugins/offline-plugin.ts";

const root = import.meta.dirname;

export default defineConfig({
  root,
  base: "./",
  plugins: [manual(), offline(`${root}/offline/service-worker.ts`)],
  build: {
    outDir: "../build/site",
    emptyOutDir: true,
    // The content security policy would refuse to fetch a data: address.
    assetsInlineLimit: 0,
  },
  worker: { format: "es" },
});
