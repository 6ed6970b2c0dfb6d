// Finds the Chromium and the Firefox that the browser tests drive, and installs one where there is none.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";

import { announce, BuildError, findProgram, run, runPackage } from "./commands.mjs";

const CHROMIUM = {
  name: "Chromium",
  variable: "CHROMIUM",
  usualPlaces: [
    "chromium-headless-shell", // It runs the tests in half the time that the whole browser takes.
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/opt/google/chrome/chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  ],
  debianPackages: ["chromium-headless-shell", "fonts-dejavu-core"],
  download: () => runPackage("playwright-core", ["install", "--no-shell", "chromium"]),
  // Loaded late, because this file is imported before the npm packages are installed.
  downloaded: () => createRequire(import.meta.url)("playwright-core").chromium.executablePath(),
  notFound: `The browser tests need Chromium or Chrome. Set CHROMIUM to its path, or install it with one of:
  npx playwright-core install --with-deps --no-shell chromium
  sudo apt-get install chromium
  brew install --cask google-chrome`,
};

const FIREFOX = {
  name: "Firefox",
  variable: "FIREFOX",
  usualPlaces: ["firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"],
  debianPackages: ["firefox-esr"],
  notFound: `The task pool's tests need Firefox. Set FIREFOX to its path, or install it with one of:
  sudo apt-get install firefox-esr
  brew install --cask firefox`,
};

function search({ variable, usualPlaces, downloaded }) {
  const chosen = process.env[variable];
  if (!chosen) return findProgram(usualPlaces) ?? findProgram([downloaded?.()]);
  const found = findProgram([chosen]);
  if (found) return found;
  throw new BuildError(`${variable} is "${chosen}", but it must be a browser's absolute path or its name on PATH.`);
}

/** The path of the browser to test with. Throws, saying how to install one, if there is none. */
function find(browser) {
  const found = search(browser);
  if (found) return found;
  throw new BuildError(browser.notFound);
}

// Ubuntu has apt-get too, but its browsers are snaps, which a container can't run.
function isRootOnDebian() {
  const release = "/etc/os-release";
  return process.getuid?.() === 0 && existsSync(release) && /^ID=debian$/m.test(readFileSync(release, "utf8"));
}

async function installFromDebian(packages) {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  await run("apt-get", ["update"], env);
  await run("apt-get", ["install", "--yes", "--no-install-recommends", ...packages], env);
}

async function setUp(browser) {
  if (search(browser)) return;
  const install = isRootOnDebian() ? () => installFromDebian(browser.debianPackages) : browser.download;
  if (!install) throw new BuildError(browser.notFound);
  announce(`Installing ${browser.name} for the browser tests`);
  await install().catch((error) => {
    throw new BuildError(`${error.message}\n${browser.notFound}`);
  });
}

export const findChromium = () => find(CHROMIUM);
export const findFirefox = () => find(FIREFOX);
export const setUpChromium = () => setUp(CHROMIUM);
export const setUpFirefox = () => setUp(FIREFOX);
