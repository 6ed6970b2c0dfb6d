// Builds the site into build/site, as static files that work under any sub-path.
import { defineConfig } from "vite";

export default defineConfig({
  root: import.meta.dirname,
  base: "./",
  build: { outDir: "../build/site", emptyOutDir: true },
  worker: { format: "es" },
});
