// The Scoreboard page: the committed results, and the eval run in the browser against a scripted server.
import { readFileSync } from "node:fs";

import { expect } from "vitest";

import { parseRecords } from "#evals";

import { endpointThatAnswers, RECORDS, solutionOf } from "../eval/answers.mjs";
import { modelServer } from "./model-server.mjs";
import { test } from "./site.mjs";

async function openWith(site, { url }) {
  site.allow(url);
  await site.page.addInitScript(
    (setting) => globalThis.localStorage.setItem("myxo.endpoint", setting),
    JSON.stringify({ version: 1, url, apiKey: "", remembersKey: false }),
  );
  await site.open("scoreboard");
  const { page } = site;
  return {
    page,
    own: page.getByRole("region", { name: "Your results" }),
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    said: (words) => page.getByRole("status").getByText(words).waitFor({ timeout: 100_000 }),
  };
}

const scoreIn = (records) => `${records.filter(({ afterRepair }) => afterRepair.passed).length} of ${records.length}`;
const barsIn = (region) => region.locator(".score-chart li strong").allTextContents();

test("charts the committed results, and shows the replies", async ({ site }) => {
  await site.open("scoreboard");
  const measured = site.page.getByRole("region", { name: "Measured results" });
  const repaired = RECORDS.filter(({ settings, model }) => settings.grammar && model === RECORDS[0].model).slice(0, 30);
  const bar = measured.getByRole("listitem").filter({ hasText: "grammar + repair" }).first();
  expect(await bar.locator("strong").textContent()).toBe(scoreIn(repaired));

  await measured.getByText("Replies (grammar").first().click();
  await measured.getByText(repaired[0].task).first().click();
  expect(await measured.locator("pre").first().textContent()).toBe(repaired[0].attempts[0].source);
  await measured.getByText("Replies (grammar").first().click();
  expect(await site.violationsInEveryLook("scoreboard")).toEqual([]);

  await measured.getByRole("tab", { name: "Tuning tasks" }).click();
  await measured.getByRole("columnheader", { name: "twinned" }).waitFor();
});

test("scores a model, stops, goes on after a reload, and gives the results as a file", async ({ site }) => {
  let stalls = true;
  const endpoint = await endpointThatAnswers(({ id, isRepair }) => {
    if (id === "awaited-reversal" && stalls) return new Promise(() => {});
    return id === "take-turns" && !isRepair ? 'emit "<img src=x>"' : solutionOf(id);
  });
  const { page, own, press, said } = await openWith(site, endpoint);
  await page.getByRole("combobox", { name: "Tasks" }).selectOption("concurrency");
  await press("Start");
  await expect.poll(() => endpoint.asked, { timeout: 100_000 }).toContain("awaited-reversal");
  await page.getByText("2 of 5 done").waitFor();
  await press("Stop");
  await said("Stopped");

  stalls = false;
  endpoint.asked.length = 0;
  await page.reload();
  await page.getByRole("combobox", { name: "Tasks" }).selectOption("concurrency");
  await press("Start");
  await said("Finished");
  expect(endpoint.asked).toEqual(["awaited-reversal", "channel-relay", "take-turns", "take-turns"]);
  expect(await barsIn(own)).toEqual(["4 of 5", "5 of 5"]);
  await own.getByText("Replies (").click();
  await own.getByText("take-turns").click();
  await own.getByText('emit "<img src=x>"').waitFor();
  expect(await site.violations()).toEqual([]);
  await site.screenshot("scoreboard-own");

  const [download] = await Promise.all([page.waitForEvent("download"), press("Download")]);
  expect(parseRecords(readFileSync(await download.path(), "utf8"), "saved")).toHaveLength(5);
  page.once("dialog", (dialog) => dialog.accept());
  await press("Delete");
  await own.waitFor({ state: "detached" });

  const input = page.getByLabel("add a results file");
  await input.setInputFiles({ name: "notes.jsonl", mimeType: "text/plain", buffer: Buffer.from("milk") });
  await page.getByRole("alert").getByText("notes.jsonl, line 1: it is not a result").waitFor();
  await input.setInputFiles(await download.path());
  await own.waitFor();
  expect(await barsIn(own)).toEqual(["4 of 5", "5 of 5"]);
});

test("runs the Python control, under the service worker's policy", async ({ newVisitor: site }) => {
  await site.waitForIsolation();
  const endpoint = await endpointThatAnswers(({ id, language, isRepair }) =>
    id === "mentions" && !isRepair ? "def mentions(:" : solutionOf(id, language),
  );
  const { page, own, press, said } = await openWith(site, endpoint);
  await page.getByLabel("Method").selectOption("python");
  await page.getByRole("combobox", { name: "Tasks" }).selectOption("traps");
  await press("Start");
  await said("Finished");
  expect(await barsIn(own)).toEqual(["4 of 5", "5 of 5"]);
  expect(await own.getByRole("img").first().getAttribute("aria-label")).toBe("4 passed, 1 syntax error");
});

test("an older file replaces no newer score, and rows that differ in their repairs say so", async ({ site }) => {
  const { page, own } = await openWith(site, await endpointThatAnswers(() => ""));
  const add = (...records) =>
    page.locator("input[type=file]").setInputFiles({
      name: "results.jsonl",
      mimeType: "text/plain",
      buffer: Buffer.from(records.map((record) => JSON.stringify(record)).join("\n")),
    });
  const [sample] = RECORDS;
  const scored = (passed, time, maxRepairs) => {
    const outcome = { passed, error: null };
    return { ...sample, settings: { ...sample.settings, maxRepairs }, firstTry: outcome, afterRepair: outcome, time };
  };
  await add(scored(true, "2026-02-01T00:00:00Z", 1));
  await own.waitFor();
  await add(scored(false, "2026-01-01T00:00:00Z", 1), scored(false, "2026-01-01T00:00:00Z", 2));
  await expect.poll(() => barsIn(own), { timeout: 60_000 }).toEqual(["1 of 1", "1 of 1", "0 of 1", "0 of 1"]);
  expect(new Set(await own.getByRole("rowheader").allTextContents()).size).toBe(4);
});

test("the default method works on any server, a double click starts it, and it goes on elsewhere", async ({ site }) => {
  const server = await modelServer(site);
  let answer;
  server.replies.push([new Promise((resolve) => (answer = resolve))], ...Array(20).fill("emit 1"));
  const { page, own, said } = await openWith(site, server);
  await page.getByRole("combobox", { name: "Tasks" }).selectOption("concurrency");
  await page.getByRole("button", { name: "Start" }).dblclick({ delay: 100 });
  await page.getByText("0 of 5 done").waitFor();
  await site.open("models");
  answer("emit 1");
  await site.open("scoreboard");
  await said("Finished");
  expect(await own.getByRole("rowheader").first().textContent()).toBe("prompt only");
});
