// Builds the site into build/site, as static files that work under any sub-path.
import { defineConfig } from "vite";

const root = import.meta.dirname;

export default defineConfig({
  root,
  base: "./",
  build: {
    outDir: "../build/site",
    emptyOutDir: true,
    rolldownOptions: {
      input: { index: `${root}/index.html`, "service-worker": `${root}/service-worker.ts` },
      output: {
        // A service worker serves only its own folder, and is updated by its address.
        entryFileNames: ({ name }) => (name === "service-worker" ? "[name].js" : "assets/[name]-[hash].js"),
      },
    },
  },
  worker: { format: "es" },
});
