// What the playground says of a script before it runs and after, and how that follows the host's settings.
import { expect } from "vitest";
import { test } from "./playground-page.mjs";

const rowsOf = (region) =>
  region.locator("tbody tr").evaluateAll((rows) => rows.map((row) => row.innerText.split("\t")));

test("the plan, the marks and the next run follow the host's settings", async ({ playground }) => {
  await playground.paste('needs pay(total 100), notify\npay(60, "Ada")\nnotify("paid")\nreinforce live { }');
  const plan = await playground.view("Plan");
  await plan.getByRole("table").waitFor();
  expect((await rowsOf(plan)).map((row) => row.slice(0, 3))).toEqual([
    ["notify", "3", "no limit"],
    ["pay", "no limit", "100"],
  ]);

  await (await playground.settings("pay")).getByLabel("Total").fill("70");
  const steps = (await playground.settings("Limits")).getByLabel("Steps");
  for (const entry of ["900", "-1"]) {
    await steps.fill(entry);
    await steps.press("Enter");
  }
  expect(await playground.page.getByRole("alert").textContent()).toMatch(/Steps takes a whole number.*stays at 900/);
  await expect.poll(async () => (await rowsOf(plan))[1][2], { timeout: 60_000 }).toBe("70");
  expect(await playground.run()).toBe("Limit reached");
  expect(await playground.ledger.getByRole("listitem").allTextContents()).toEqual([
    "notify  1 of 3 calls",
    "pay  60 of 70 spent",
  ]);

  await (await playground.settings("notify")).getByLabel("notify(text)").uncheck();
  await playground.editor.locator(".cm-lintRange", { hasText: "notify" }).first().waitFor();
  await (await playground.view("Plan")).getByText("this host does not grant it").waitFor();
  expect(await (await playground.view("Plan")).textContent()).toContain("this host does not grant it: notify");
});

test("the mesh is a chart of strengths, and the bytecode follows each edit", async ({ playground }) => {
  const mesh = await playground.view("Mesh", "Living mesh");
  await playground.run("seed used = 1\nseed idle = 2\nemit used + used + used");
  expect(await mesh.getByRole("listitem").allTextContents()).toEqual(["used number  4", "idle number, never read  1"]);
  const widths = await mesh.locator(".groove span").evaluateAll((bars) => bars.map(({ style }) => style.width));
  expect(widths).toEqual(["100%", "25%"]);

  const bytecode = await playground.view("Bytecode");
  await playground.paste('emit "spore"');
  await bytecode.getByText('"spore"').waitFor();
  await playground.paste("emit (");
  await expect.poll(() => bytecode.textContent(), { timeout: 60_000 }).toMatch(/First mend the syntax error at line 1/);
});

test("completion and hover know the host's capabilities and the other files", async ({ playground }) => {
  const { page } = playground;
  await playground.menu.selectOption("weaving");
  await playground.paste('needs notify\nweave "till.myx"\n');
  await page.keyboard.type("sett");
  await page.getByRole("option", { name: /^settle/ }).click();
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("F12");
  await playground.editor.getByText("Psst").waitFor();

  await playground.editor.getByText("notify").last().hover();
  await page.locator(".cm-tooltip").getByText("Pretends to send a message.").waitFor();
});

test("Format tidies the file, can be undone, and says why when it can't", async ({ playground }) => {
  await playground.paste("emit   1+2 # three");
  await playground.click("Format");
  await playground.editor.getByText("1 + 2").waitFor();
  await playground.editor.press("ControlOrMeta+z");
  expect(await playground.sourceLines()).toEqual(["emit   1+2 # three"]);

  await playground.paste("emit 1\nemit (");
  await playground.click("Format");
  expect(await playground.page.getByRole("alert").textContent()).toMatch(/can't be formatted: line 2/);
  expect(await playground.sourceLines()).toEqual(["emit 1", "emit ("]);
});
