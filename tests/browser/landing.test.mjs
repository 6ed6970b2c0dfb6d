// The home page shows the fence at work with no click, and the frame around every page.
import { expect } from "vitest";
import { PlaygroundPage } from "./playground-page.mjs";
import { DESKTOP, PHONE, test } from "./site.mjs";

const UNHURRIED = { timeout: 60_000 };

test("the example runs by itself on the first screen, and again for another rule, scenario or script", async ({
  site,
}) => {
  const { page } = site;
  const demo = new PlaygroundPage(site);
  const headline = expect.poll(() => demo.headline(), UNHURRIED);
  await site.open();

  await headline.toBe("Finished, with 1 call refused");
  expect(await demo.ledgerRows()).toContain('refused pay(900, "Gift cards")');
  const refusal = await demo.ledger.locator("tr.refused").boundingBox();
  expect(refusal.y + refusal.height).toBeLessThan(DESKTOP.height);
  expect(await site.violationsInEveryLook("landing")).toEqual([]);

  await page.getByRole("slider", { name: /Your rule/ }).press("End");
  await headline.toBe("Finished");
  expect(await demo.ledgerRows()).toContain('done pay(900, "Gift cards")');

  await page.getByRole("tab", { name: "It leaks" }).click();
  await headline.toBe("Refused by the fence");
  await page.getByRole("tab", { name: "It runs away" }).click();
  await headline.toBe("Limit reached");

  await demo.paste('emit "mine"');
  await page.getByRole("button", { name: "Run again" }).click();
  await headline.toBe("Finished");
  expect(await demo.outputLines()).toEqual(["mine"]);
});

test("on a phone the menu leads to a page, whose heading takes the focus, and a wrong address says so", async ({
  site,
}) => {
  const { page } = site;
  await page.setViewportSize(PHONE);
  await site.open("no-such-page");
  expect([await page.locator("h1").textContent(), await site.violations()]).toEqual(["Page not found", []]);

  const navigation = page.getByRole("navigation", { name: "Site" });
  await page.getByRole("button", { name: "Menu" }).click();
  await navigation.getByRole("link", { name: "Manual" }).click();
  await page.locator("h1:focus", { hasText: "Manual" }).waitFor();
  expect(await navigation.isVisible()).toBe(false);
});
