// The grammar in the real decoder: wllama in Chromium, on a tiny model that draws its tokens at random.
/* global site */
import path from "node:path";

import { init } from "myxo-wasm";
import { grammarFor } from "myxo-wasm/ai";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";

import { findChromium } from "../../tools/build/browser.mjs";
import { serveSite } from "../ai/site.mjs";
import { tinyGguf } from "../ai/tiny-gguf.mjs";
import { folderWith } from "../api/folders.mjs";
import { KEYWORDS } from "./keywords.mjs";
import { syntaxFaultOf, UNSAYABLE } from "./syntax-fault.mjs";

const REPLIES = Number(process.env.GRAMMAR_REPLIES ?? 24);

/** Drawing bytes, it would never spell a keyword and seldom finish. So it has words, and likes to close what it opens. */
const each = (logit, texts) => texts.map((text) => [text, logit]);
const BABBLE = [
  ...each(
    0,
    KEYWORDS.map((keyword) => `${keyword} `),
  ),
  ...each(0, [..."ae1_([{\\#é😀|-:;.<", "lookup", "max ", "to ", "from ", "is ", "if ", " = ", ", ", "..."]),
  ...each(1, [..." \n=", " {", "()"]),
  ...each(2, [...')]}"', ""]),
];

async function pageWithTinyModel() {
  const server = await serveSite(path.join(folderWith({}), "site"));
  onTestFinished(() => server.close());
  const browser = await chromium.launch({ executablePath: findChromium() });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(server.resolvedUrls.local[0]);
  await page
    .getByLabel("Model file")
    .setInputFiles({ name: "tiny.gguf", mimeType: "", buffer: tinyGguf({ babbles: BABBLE }) });
  await page.evaluate(async () => {
    await site.models.importFile(site.chosenFile());
    site.model = await site.models.load("tiny");
  });
  return page;
}

test("every reply that wllama finishes under the grammar parses", async () => {
  const page = await pageWithTinyModel();
  const ask = (request) => page.evaluate((request) => site.ask(site.model, request), request);
  const grammar = await grammarFor({ natives: { lookup: () => null, spend: () => null } });
  const finished = [];
  for (let seed = 1; seed <= REPLIES; seed++) {
    const { text, truncated } = await ask({ grammar, seed, maxTokens: 50, temperature: 1 });
    if (!truncated) finished.push(text);
  }
  console.log(`${finished.length} of ${REPLIES} replies finished`);

  await init();
  expect(finished.map(syntaxFaultOf).filter((fault) => fault && !UNSAYABLE.includes(fault.code))).toEqual([]);
  expect(new Set(finished).size).toBeGreaterThanOrEqual(REPLIES / 8);
  expect(syntaxFaultOf((await ask({})).text)).toBeDefined();
});
