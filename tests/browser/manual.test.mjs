// The manual on the site: every page of docs/, its links and search, and the prompt.
import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { filesIn, read } from "../docs/pages.mjs";
import { PlaygroundPage } from "./playground-page.mjs";
import { PHONE, test } from "./site.mjs";

const focusedHeading = (page, text) => page.locator(":is(h1, h2, h3):focus", { hasText: text });

test("every page of docs/ is a chapter that fits a phone, and the prompt downloads", async ({ site }) => {
  const { page } = site;
  await site.open("manual");
  expect(await site.violationsInEveryLook("manual")).toEqual([]);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download MYXO_PROMPT.md" }).click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toBe(read("MYXO_PROMPT.md"));

  await page.setViewportSize(PHONE);
  for (const file of ["SECURITY.md", ...filesIn("docs/", /\.md$/)]) {
    await site.open(`manual/${/([\w-]+)\.md$/.exec(file)[1].toLowerCase()}`);
    await focusedHeading(page, /^# (.*)/.exec(read(file))[1].replaceAll("`", "")).waitFor();
    expect(await page.locator("html").evaluate((html) => html.scrollWidth), file).toBe(PHONE.width);
  }

  await site.open("manual/guide");
  await focusedHeading(page, "Guide").waitFor();
  expect(await site.violationsInEveryLook("manual-chapter")).toEqual([]);
});

test("an address of an earlier manual leads to the same text", async ({ site }) => {
  for (const [address, heading] of [
    ["concurrency", "Concurrency"],
    ["site/offline", "Offline"],
    ["embedding/natives", "Capabilities"],
  ]) {
    await site.open(`manual/${address}`);
    await focusedHeading(site.page, heading).waitFor();
  }
});

test("search leads to a section, Back returns to the place left, and an example opens in the playground", async ({
  site,
}) => {
  const { page } = site;
  const scrolled = () => page.evaluate(() => globalThis.scrollY);
  await site.open("manual");
  await page.getByRole("searchbox").fill("<zebra>quagga");
  await page.getByText("0 sections found").waitFor();
  await page.getByRole("searchbox").fill("gradual types");
  await page.locator(".found a").first().click();
  await focusedHeading(page, "Gradual types").waitFor();

  await page.evaluate(() => globalThis.scrollBy(0, 40));
  const place = await scrolled();
  await page.locator("section:has(> h2:focus)").getByRole("link", { name: "Open in the playground" }).click();
  const playground = new PlaygroundPage(site);
  await playground.run();
  expect(await playground.outputLines()).toContain('`size` must be a number, but this is the string "big"');

  await page.goBack();
  await focusedHeading(page, "Gradual types").waitFor();
  expect(await scrolled()).toBe(place);
});
