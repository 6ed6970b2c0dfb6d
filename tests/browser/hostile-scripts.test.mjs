// Scripts that try to swamp the page or write markup into it. The page's work must not grow with what they produce.
import { expect } from "vitest";
import { test } from "./playground-page.mjs";

const pageSize = (page) => page.locator("body").evaluate((body) => body.innerHTML.length);
const SMALL_PAGE = 200_000;

test("a flood of output arrives in batches, whole, and only the lines in sight are drawn", async ({ playground }) => {
  const { page } = playground;
  await page.addInitScript(() => {
    globalThis.workerMessages = 0;
    globalThis.Worker = class extends Worker {
      constructor(...args) {
        super(...args);
        this.addEventListener("message", () => globalThis.workerMessages++);
      }
    };
  });
  await playground.load();

  expect(await playground.run("for each n in range(150000) { emit n }")).toBe("Finished");
  await playground.output.getByText("149999").waitFor();
  expect(await page.evaluate(() => globalThis.workerMessages)).toBeLessThan(1500);
  expect(await pageSize(page)).toBeLessThan(SMALL_PAGE);

  await playground.output.press("ControlOrMeta+Home");
  await playground.output.getByText("0", { exact: true }).waitFor();
});

test.for([
  ["empty lines", 'reinforce live { emit "" }'],
  ["long lines", 'reinforce live { emit repeat("x", 50000) }'],
])("endless %s end at the output limit", async ([, source], { playground }) => {
  expect(await playground.run(source)).toBe("Limit reached");
  expect(await pageSize(playground.page)).toBeLessThan(SMALL_PAGE);
});

test("a long ledger shows both of its ends and counts the rest", async ({ playground }) => {
  await playground.run("needs notify\nfor each n in range(20000) { attempt { pay(n) } rescue problem { } }");

  const rows = await playground.ledgerRows();
  expect([rows.length, rows[0], rows.at(-1)]).toEqual([100, "refused pay(0)", "refused pay(19999)"]);
  expect(await playground.headline()).toBe("Finished, with 20,000 calls refused");
  expect(await playground.ledger.textContent()).toContain("19,900 more, not shown");
});

test("a huge argument, reported value or failure is cut short, between code points", async ({ playground }) => {
  for (const statement of ["notify(huge)", "report [huge]", "fail huge"]) {
    await playground.run(`needs notify\nseed huge = repeat("a🍄🍄", 200000)\n${statement}`);

    const text = await playground.page.locator(".results").evaluate((results) => ({
      cut: /(a|🍄)…/u.test(results.textContent),
      wellFormed: results.textContent.isWellFormed(),
    }));
    expect(text, statement).toEqual({ cut: true, wellFormed: true });
    expect(await pageSize(playground.page)).toBeLessThan(SMALL_PAGE);
  }
});

test("markup stays text in the output, the ledger and the error", async ({ playground }) => {
  const markup = "<img src=x><b>bold</b>";
  await playground.run(`needs notify\nemit "${markup}"\nnotify("${markup}")\nfail "\`${markup}\`"`);

  expect(await playground.outputLines()).toEqual([markup]);
  expect(await playground.ledgerRows()).toEqual([`done notify("${markup}")`]);
  expect(await playground.outcome.getByRole("status").textContent()).toContain(markup);
  expect(await playground.page.locator('main img[src="x"], main b').count()).toBe(0);
});
