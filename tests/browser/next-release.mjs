// Makes a second release of the built site without a second build: every script and style sheet gets a new name.
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";
import { BUILT_SITE } from "./site-server.mjs";

export const NEXT = ".next";

const SERVICE_WORKER = "service-worker.js";
const HASHED_TEXT = /(-[\w-]{8})(\.(?:js|css))\b/g;

const hashOf = (content) => createHash("sha256").update(content).digest("base64");

/** Gives its folder, which goes when the test ends. The name of each new file holds NEXT. */
export function nextRelease() {
  const folder = mkdtempSync(path.join(tmpdir(), "myxo-site-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(path.join(folder, "assets"));

  const files = readdirSync(BUILT_SITE, { recursive: true }).filter((file) => file !== "assets");
  const isAsset = (name) => files.some((file) => file.endsWith(name));
  const renamed = (text) =>
    text.replace(HASHED_TEXT, (name, hash, type) => (isAsset(name) ? hash + NEXT + type : name));

  let serviceWorker = renamed(readFileSync(path.join(BUILT_SITE, SERVICE_WORKER), "utf8"));
  for (const file of files.filter((file) => file !== SERVICE_WORKER)) {
    const before = readFileSync(path.join(BUILT_SITE, file));
    const after = /\.(?:html|js|css)$/.test(file) ? renamed(before.toString()) : before;
    writeFileSync(path.join(folder, renamed(file)), after);
    serviceWorker = serviceWorker.replace(hashOf(before), hashOf(after));
  }
  writeFileSync(path.join(folder, SERVICE_WORKER), serviceWorker);
  return folder;
}
