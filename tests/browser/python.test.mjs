// Python on the playground.
import { expect } from "vitest";

import { test } from "./playground-page.mjs";

test("the example is coloured, planned, run and recorded, and its language outlives a reload", async ({
  playground,
  site,
}) => {
  const { page, editor, ledger } = playground;
  await playground.load();
  await playground.menu.selectOption({ label: "A spending cap, in Python" });
  await editor.locator(".tok-keyword", { hasText: "except" }).waitFor();
  expect(await playground.fileNames()).toEqual(["main.py"]);
  await playground.runButton.click();
  await ledger.getByText('pay(15, "Domains")').waitFor();
  await playground.output.getByText("Paid ").waitFor();
  expect(await site.violationsInEveryLook("python")).toEqual([]);
  await (await playground.view("Plan")).getByRole("row", { name: "pay" }).waitFor();

  await playground.paste("class Bill: pass");
  await playground.errorMarks.getByText("class").waitFor();
  await page.reload();
  await editor.waitFor();
  const language = page.getByRole("combobox", { name: "Language" });
  expect(await language.inputValue()).toBe("python");
  await language.selectOption("myxo");
  expect(await playground.fileNames()).toEqual(["main.myx"]);
});
