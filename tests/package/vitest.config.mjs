// The settings of `npm run test:install`, whose set-up compiles the whole package twice.
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["tests/package/*.slow.mjs"], testTimeout: 300_000, hookTimeout: 3_600_000 },
});
