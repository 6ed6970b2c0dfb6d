// The playground in Firefox, which Playwright can't drive as it is shipped.
import puppeteer from "puppeteer-core";
import { expect, onTestFinished } from "vitest";
import { findFirefox } from "../../tools/build/browser.mjs";
import { sample } from "./samples/sample.mjs";
import { DESKTOP, test } from "./site.mjs";

test("Firefox opens a link, marks a mistake, runs tasks and stops an endless loop", async ({ siteUrl }) => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findFirefox(),
    defaultViewport: DESKTOP,
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  const see = (selector, text) => page.locator(`${selector} ::-p-text(${text})`).setTimeout(0).wait();
  const click = (text) => page.click(`.toolbar button::-p-text(${text})`);
  async function write(source) {
    await page.focus('[aria-label="Script"]');
    await page.keyboard.down("Control");
    await page.keyboard.press("a");
    await page.keyboard.up("Control");
    await page.keyboard.type(source);
  }

  await page.goto(siteUrl + sample("link-version-1.txt"));
  await see(".files", "prix été.myx");
  await click("Run");
  await see(".outcome", "Refused by the fence");
  await see(".ledger", "Zoë 🍄");

  await write("emit missing");
  await page.waitForSelector(".cm-lintRange");

  await page.select(".toolbar select", "blank");
  await write(
    "agent twice(n) { report 2 * n }  emit sum(gather [dispatch twice(1), dispatch twice(20)])  reinforce live { }",
  );
  await click("Run");
  await see(".output", "42");
  await click("Stop");
  await see(".outcome", "Stopped");
  await see(".timeline", "2 tasks");
  expect(faults).toEqual([]);
});
