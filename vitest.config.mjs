// The package and browser tests. They use dist/, build/site/ and build/native/, which `npm test` builds first.
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.mjs"],
    // Node loads the built package itself, as it does for a user.
    server: { deps: { external: [/\/dist\/(engine|wasm|worker|tools)\//] } },
    // Many tests wait on a browser or a process, so no core is kept back.
    maxWorkers: "100%",
    // No test is timed: these only end a hang, and leave room for a busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
