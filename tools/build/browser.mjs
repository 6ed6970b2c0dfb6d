// Finds the Chromium that the browser tests drive, and installs one where there is none.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";

import { announce, BuildError, findProgram, run, runPackage } from "./commands.mjs";

const USUAL_PLACES = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "/opt/google/chrome/chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

const NOT_FOUND = `The browser tests need Chromium or Chrome. Set CHROMIUM to its path, or install it with one of:
  npx playwright-core install --with-deps --no-shell chromium
  sudo apt-get install chromium
  brew install --cask google-chrome`;

// Loaded late, because this file is imported before the npm packages are installed.
const playwrightsDownload = () => createRequire(import.meta.url)("playwright-core").chromium.executablePath();

function search() {
  const chosen = process.env.CHROMIUM;
  if (!chosen) return findProgram(USUAL_PLACES) ?? findProgram([playwrightsDownload()]);
  const found = findProgram([chosen]);
  if (found) return found;
  throw new BuildError(`CHROMIUM is "${chosen}", but it must be a browser's absolute path or its name on PATH.`);
}

/** The path of the browser to test with. Throws, saying how to install one, if there is none. */
export function findChromium() {
  const found = search();
  if (found) return found;
  throw new BuildError(NOT_FOUND);
}

// Ubuntu has apt-get too, but its Chromium is a snap, which a container can't run.
function isRootOnDebian() {
  const release = "/etc/os-release";
  return process.getuid?.() === 0 && existsSync(release) && /^ID=debian$/m.test(readFileSync(release, "utf8"));
}

async function install() {
  if (!isRootOnDebian()) return runPackage("playwright-core", ["install", "--no-shell", "chromium"]);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  await run("apt-get", ["update"], env);
  await run("apt-get", ["install", "--yes", "--no-install-recommends", "chromium", "fonts-dejavu-core"], env);
}

export async function setUpChromium() {
  if (search()) return;
  announce("Installing Chromium for the browser tests");
  await install().catch((error) => {
    throw new BuildError(`${error.message}\n${NOT_FOUND}`);
  });
}
