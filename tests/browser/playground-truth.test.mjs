// The playground does only what was chosen, says only what is so, and loses nothing.
import { expect } from "vitest";
import { eventually } from "./flows-page.mjs";
import { PlaygroundPage, test } from "./playground-page.mjs";

test("a number takes effect on Enter or on leaving, and a bad one changes nothing", async ({ playground }) => {
  const { page } = playground;
  for (const [group, label, entry, kept] of [
    ["pay", "Total", "1,500", "2000"],
    ["pay", "Max a call", "$50", "1000"],
    ["Limits", "Memory (MiB)", "2048", "64"],
  ]) {
    const field = (await playground.settings(group)).getByLabel(label);
    await field.clear();
    await field.pressSequentially(entry);
    await field.blur();
    await page.getByRole("alert").getByText(`not “${entry}”. It stays at ${kept}.`).waitFor();
    expect(await field.inputValue()).toBe(kept);
  }
  expect(await page.getByRole("alert").count()).toBe(3);

  const total = (await playground.settings("pay")).getByLabel("Total");
  await total.fill("45");
  await total.press("Control+Enter");
  await playground.ledger.getByText("of 45 spent").waitFor();
});

test("a double click is one press, and Ctrl-Enter in a dialog runs nothing", async ({ playground }) => {
  await playground.click("Share");
  await playground.page.keyboard.press("Control+Enter");
  await playground.click("Close");
  expect(await playground.headline()).toBe("Ready to run");
  await playground.page.getByRole("button", { name: "Add file" }).dblclick();
  expect(await playground.page.getByRole("dialog").count()).toBe(1);
});

test("a call that is not granted is a refusal, and results say when they are out of date", async ({ playground }) => {
  const pay = await playground.settings("pay");
  await pay.getByLabel("pay(amount, payee)").uncheck();
  expect(await playground.run()).toMatch(/calls refused/);
  expect(await playground.ledgerRows()).toContain('refused pay(40, "Hosting")');

  const mark = playground.outcome.getByText("Out of date");
  await pay.getByLabel("pay(amount, payee)").check();
  await mark.waitFor();
  expect(await playground.outcome.getAttribute("class")).not.toContain("good");
  await pay.getByLabel("pay(amount, payee)").uncheck();
  await mark.waitFor({ state: "detached" });
  await playground.paste("emit 1");
  await mark.waitFor();
});

test("a ceiling of 0 draws no bar, and a limit is told in the page's own terms", async ({ playground }) => {
  await playground.run(
    'needs notify(per_run 0)\nattempt { notify("a") } rescue e { }\nseed s = "a"\nreinforce live { s += s }',
  );
  expect(
    await playground.ledger.locator(".groove span").evaluateAll((bars) => bars.map((bar) => bar.offsetWidth)),
  ).toEqual([0, 0]);
  expect(await playground.outcome.textContent()).toMatch(/more than 64 MiB of memory[^]*the Memory limit/);
});

test("a woven file has its own errors, tasks and tests", async ({ playground }) => {
  const { page } = playground;
  await playground.paste('weave "b.myx"\nemit gather [dispatch one()], missing');
  await playground.addFile("b.myx", "\n\nseed = 1");
  expect(await playground.run()).toBe("Syntax error");
  expect(await playground.outcome.getByRole("listitem").first().textContent()).toContain("At b.myx, line 3");

  await playground.paste('\nagent one() { report 1 }\nexpose one\ntest "one" { expect one() is 1 }');
  await playground.run();
  await playground.taskNames();
  await playground.timeline.getByRole("button", { name: "b.myx, line 2" }).waitFor();
  await page.keyboard.press("Control+Shift+Enter");
  await eventually(() => playground.headline()).toBe("1 test passed");

  await playground.click("main.myx");
  await playground.expectMarks(["missing"]);
});

test("a run and its draft outlast Help and a reload", async ({ playground }) => {
  const { page, site } = playground;
  await playground.paste('needs sleep\nsleep(300)\nemit "older"');
  await playground.menu.selectOption("blank");
  await playground.paste('emit "newer"');
  await playground.menu.selectOption({ label: "A spending cap (draft 1)" });
  await playground.runButton.click();
  await page.getByRole("link", { name: "Help" }).click();
  await site.open("playground");
  await eventually(() => playground.outputLines()).toEqual(["older"]);
  await playground.ending();
  await page.reload();
  await eventually(() => playground.outputLines()).toEqual(["older"]);
  expect(await playground.sourceLines()).toContain('emit "older"');
});

test("a second tab follows a draft's edits, its new name and its deletion", async ({ playground }) => {
  await playground.paste("emit 0");
  const other = new PlaygroundPage({ page: await playground.page.context().newPage(), url: playground.url });
  await other.load();
  await other.paste("emit 1");
  await eventually(() => playground.sourceLines()).toEqual(["emit 1"]);

  await other.click("Rename draft");
  await other.page.getByLabel("New name").fill("Été <b>");
  await other.click("Rename");
  await eventually(() => playground.menu.locator(":checked").textContent()).toBe("Été <b>");

  await other.click("Delete draft");
  await other.click("Delete");
  await playground.notices.getByText("Another tab deleted this draft").waitFor();
  expect(await playground.page.getByText("Saved in this browser").count()).toBe(0);
  await playground.paste("emit 2");
  await playground.page.getByText("Saved in this browser").waitFor();
});

test("no page scrolls sideways at 320 px", async ({ playground }) => {
  const { page, site } = playground;
  await page.setViewportSize({ width: 320, height: 640 });
  await playground.run('needs pay\npay(1, "a")');
  await playground.settings("pay");
  for (const route of [
    "playground",
    "",
    "write",
    "write/leak",
    "flows",
    "models",
    "scoreboard",
    "tour",
    "manual/guide",
  ]) {
    await site.open(route);
    if (route === "flows") await page.getByRole("region", { name: "Sources" }).waitFor();
    expect(await page.evaluate(() => globalThis.document.documentElement.scrollWidth), route).toBe(320);
  }
});

test("the manual answers a question in plain words, and its fenced examples open", async ({ site }) => {
  const { page } = site;
  await site.open("manual/language");
  for (const query of ["how to set a budget", "spending limit"]) {
    await page.getByRole("searchbox").fill(query);
    await eventually(async () => (await page.locator(".found strong").allTextContents()).slice(0, 3).join()).toMatch(
      /Budget/i,
    );
  }
  const example = page.locator(".listing", { hasText: 'weave "till.myx" as till granting spend' });
  await example.getByRole("link", { name: "Open in the playground" }).click();
  const playground = new PlaygroundPage(site);
  await playground.run();
  expect((await playground.outputLines()).slice(0, 2)).toEqual(["4", expect.stringContaining("total of 6")]);
});
