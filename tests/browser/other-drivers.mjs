// Opens Firefox and WebKit, which Playwright can't drive as they are shipped. Each gives `{ goto, evaluate }`.
import { spawn } from "node:child_process";
import puppeteer from "puppeteer-core";
import { onTestFinished, vi } from "vitest";
import { findFirefox } from "../../tools/build/browser.mjs";
import { findProgram } from "../../tools/build/commands.mjs";
import { serve } from "../ai/serve.mjs";
import { DESKTOP } from "./site.mjs";

export async function openFirefox() {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findFirefox(),
    defaultViewport: DESKTOP,
  });
  onTestFinished(() => browser.close());
  return browser.newPage();
}

/** On Debian: apt-get install webkit2gtk-driver xvfb xauth */
export const hasWebKit = ["WebKitWebDriver", "xvfb-run"].every((name) => findProgram([name]));

export async function openWebKit() {
  const { url, stop } = await serve(() => {});
  await stop();
  // WebKit's own sandbox can't start in a container, and the page is ours.
  const env = { ...process.env, WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: "1" };
  const args = ["--auto-servernum", "WebKitWebDriver", `--port=${new URL(url).port}`];
  const driver = spawn("xvfb-run", args, { env, detached: true, stdio: "ignore" });
  onTestFinished(() => process.kill(-driver.pid));

  async function command(path, body) {
    const response = await fetch(`${url}/session${path}`, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(value.message);
    return value;
  }
  const capabilities = { alwaysMatch: { timeouts: { script: 100_000 } } };
  const { sessionId } = await vi.waitFor(() => command("", { capabilities }), { timeout: 60_000, interval: 200 });
  return {
    goto: (address) => command(`/${sessionId}/url`, { url: address }),
    evaluate: (work, ...args) =>
      command(`/${sessionId}/execute/sync`, { script: `return (${work})(...arguments)`, args }),
  };
}
