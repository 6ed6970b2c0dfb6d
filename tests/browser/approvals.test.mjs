// The page of `myxo approvals`, in Chromium.
import { expect, onTestFinished } from "vitest";

import { addressOf, bankConfig, overStdio } from "../gateway/support.mjs";
import { Site, test } from "./site.mjs";

const MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";

async function open(browser, config) {
  const address = await addressOf(["approvals", "--config", config.file, "--page"]);
  const site = await Site.start(browser, address.split("#")[0]);
  onTestFinished(() => site.close());
  await site.page.goto(address);
  return site;
}

test("a person sees the script, its plan, the call and the budget, and decides", async ({ browser }) => {
  const policy = { bank_echo: { confirm: false }, bank_pay: { meter: { field: "cents" }, perRun: 4 } };
  const config = bankConfig({ policy, budgets: { bank_pay: { total: 200, per: "day" } } });
  const gateway = await overStdio(config.file);
  const source = `import asyncio\nnote = bank_echo("${MARKUP}")\nprint(await asyncio.gather(bank_pay(40, note), bank_pay(90, "Gift\\u202ecards"), return_exceptions=True))`;
  const { id } = await gateway.python(source, { id: "<i>rent</i>" });
  const site = await open(browser, config);
  const [first, second] = [0, 1].map((place) => site.page.getByRole("article").nth(place));

  await first.getByRole("heading", { name: "Ledger" }).waitFor();
  expect(await first.innerText()).toMatch(
    /Allow this call, for an amount of 40\?[^]*bank_pay\s+4\s+200[^]*200 a day\s+200/,
  );
  expect(await first.locator("pre").innerText()).toContain(MARKUP);
  expect(await first.locator("mark").innerText()).toContain("asyncio.gather");
  expect(await second.locator("pre").innerText()).toContain("Gift\\u{202e}cards");
  expect(await site.page.locator("img, b, i").count()).toBe(0);
  expect(await site.violationsInEveryLook("approvals")).toEqual([]);

  await first.getByRole("button", { name: "Approve" }).dblclick();
  await first.getByText("Approved.").waitFor();
  await second.getByRole("textbox").fill("not ours");
  await second.getByRole("button", { name: "Refuse" }).click();
  await second.getByText("Refused.").waitFor();
  expect((await gateway.json("resume", { id })).output).toContain("not approved: not ours");
  expect(config.payments()).toMatchObject([{ cents: 40 }]);

  await site.page.locator("#budgets").getByRole("cell", { name: "160" }).waitFor();
  await site.page.getByText(`ended · ${id}`).click();
  await site.page
    .locator("#runs")
    .getByRole("cell", { name: /done · approved by .* · "paid 40"/ })
    .waitFor();
});

test("a call that was cut off is settled, and nothing shows without the token", async ({ browser }) => {
  const config = bankConfig({ policy: { bank_wait: { confirm: false } } });
  const gateway = await overStdio(config.file);
  const stop = new AbortController();
  const cutOff = gateway.python("bank_wait()", { id: "job" }, { signal: stop.signal, onprogress: () => stop.abort() });
  await expect(cutOff).rejects.toThrow();

  const site = await open(browser, config);
  site.allow(/status of 40[01]/);
  const settle = async (result) => {
    await site.page.getByRole("textbox").fill(result);
    await site.page.getByRole("button", { name: "It took effect" }).click();
  };
  await settle("not JSON");
  await site.page.getByText("The result must be JSON").waitFor();
  await settle('{ "n": 7 }');
  await site.page.getByText("Settled.").waitFor();
  expect(await gateway.json("resume", { id: "job" })).toMatchObject({ value: { n: 7 } });

  await site.page.goto(site.url);
  await site.page.getByRole("alert").getByText("Open the whole address").waitFor();
  expect(await site.page.locator("details").count()).toBe(0);
});
