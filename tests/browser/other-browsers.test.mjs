// The core path of each page, in Firefox and, where it is installed, in WebKit.
import { expect, vi } from "vitest";
import { block } from "../writing/endpoint.mjs";
import { modelServer } from "./model-server.mjs";
import { hasWebKit, openFirefox, openWebKit } from "./other-drivers.mjs";
import { sample } from "./samples/sample.mjs";
import { test } from "./site.mjs";

/** Runs in the page. It does `action` to the first match that has the text, or says why not. */
function act(action, selector, text, typed) {
  const { document } = globalThis;
  const found = [...document.querySelectorAll(selector)].find(
    (each) => each.textContent.includes(text) && !each.disabled,
  );
  if (found && action === "click") found.click();
  if (found && action === "type") {
    found.focus();
    document.getSelection().selectAllChildren(found);
    document.execCommand("insertText", false, typed);
  }
  return found ? "" : `There is no ${selector} with "${text}" in: ${document.body.innerText}`;
}

for (const [name, open, isInstalled] of [
  ["Firefox", openFirefox, true],
  ["WebKit", openWebKit, hasWebKit],
]) {
  test.runIf(isInstalled)(`${name} runs scripts, a lesson, Write and a flow`, async ({ siteUrl }) => {
    const server = await modelServer({ allow() {} });
    const page = await open();
    // The first visit reloads itself, which may cut a step short.
    const step = (...args) =>
      vi.waitFor(async () => {
        const failure = await page.evaluate(act, ...args);
        expect(failure, failure).toBe("");
      }, 40_000);
    const see = (selector, text = "") => step("see", selector, text, "");
    const click = (text) => step("click", "main button", text, "");
    const write = (source) => step("type", '[aria-label="Script"]', "", source);
    const go = (route) => page.evaluate((hash) => void (globalThis.location.hash = hash), `#/${route}`);

    await page.goto(siteUrl);
    await see(".ledger", "Gift cards");
    await page.evaluate(
      (setting) => localStorage.setItem("myxo.endpoint", setting),
      JSON.stringify({ version: 1, url: server.url, apiKey: "", remembersKey: false }),
    );
    await go(sample("link-version-1.txt").slice(2));
    await see(".files", "prix été.myx");
    await click("Run");
    await see(".outcome", "Refused by the fence");
    await see(".ledger", "Zoë 🍄");

    await go("playground/example/blank");
    await see(".outcome", "Ready to run");
    await write("emit missing");
    await see(".cm-lintRange");
    await write(
      "agent twice(n) { report 2 * n }  emit sum(gather [dispatch twice(1), dispatch twice(20)])  reinforce live { }",
    );
    await see(".cm-line", "reinforce");
    await click("Run");
    await see(".output", "42");
    await click("Stop");
    await see(".timeline", "2 tasks");

    await go("tour");
    await click("Show a solution");
    await click("Run");
    await see(".verdict", "Solved.");

    server.replies.push(
      block('notify("hi")'),
      "function clamp(v, low, high) { return Math.min(Math.max(v, low), high); }",
    );
    await go("write");
    await click("Write the script");
    await click("Approve and run");
    await see(".ledger", "sent");

    await go("flows");
    const canKeepProjects = await page.evaluate(
      () => "createWritable" in (globalThis.FileSystemFileHandle?.prototype ?? {}),
    );
    if (!canKeepProjects) return see(".notice", "Projects need browser storage");
    await see(".module h2", "Clamp");
    await click("Run");
    await click("Apply");
    return see(".run", "Applied");
  });
}
