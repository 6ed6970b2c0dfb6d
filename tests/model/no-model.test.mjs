// What `npm run test:model` does when it can't have its model. The hub here is a server on loopback.
import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";

import { expect, onTestFinished, test } from "vitest";

import { serve } from "../ai/serve.mjs";

async function runAgainst(hub, ...args) {
  const cache = mkdtempSync(path.join(tmpdir(), "myxo-cache-"));
  onTestFinished(() => rmSync(cache, { recursive: true }));
  const env = { ...process.env, HF_ENDPOINT: (await serve(hub)).url, XDG_CACHE_HOME: cache };
  const command = [path.join(import.meta.dirname, "main.mjs"), ...args];
  const {
    code = 0,
    stdout,
    stderr,
  } = await promisify(execFile)(process.execPath, command, { env }).catch((end) => end);
  expect(stdout).not.toContain("PASSED");
  expect(readdirSync(cache, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())).toEqual([]);
  return { code, stderr };
}

test.each([
  ["refuses", (_, response) => response.writeHead(403).end(), "HTTP 403"],
  ["hangs up", (_, response) => response.destroy(), "Could not download"],
  [
    "breaks off",
    (_, response) => response.setHeader("content-length", 9).write("{", () => response.destroy()),
    "broke",
  ],
])("it is skipped, loudly, when the hub %s", async (_, hub, why) => {
  expect(await runAgainst(hub)).toEqual({ code: 77, stderr: expect.stringMatching(`!!!\nSKIPPED[^]*${why}`) });
});

test.each([
  ["a model of another family", "some/model", "Only the SmolLM2 family"],
  ["a file that is not there", "absent.gguf", "names no model"],
])("%s is a failure", async (_, model, why) => {
  const ending = await runAgainst((_, response) => response.end("{}"), "--model", model);
  expect(ending).toEqual({ code: 1, stderr: expect.stringContaining(why) });
});
