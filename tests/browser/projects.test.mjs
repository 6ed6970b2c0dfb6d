// A playground project's files, and the drafts that keep it. Nothing that a visitor does by accident may lose work.
import { readFile } from "node:fs/promises";
import { expect } from "vitest";
import { PlaygroundPage, test } from "./playground-page.mjs";
import { expectSampleProject, sample } from "./samples/sample.mjs";

const draftTitles = ({ menu }) => menu.locator('[label="Your drafts"] option').allTextContents();

test("files are added, woven, renamed and deleted, and a reload keeps them", async ({ playground }) => {
  const { page } = playground;
  await playground.paste('weave "prices.myx"\nemit tea()');
  await playground.addFile("prices", "agent tea() { report 3 / 0 }\nexpose tea");
  expect(await playground.run()).toBe("Runtime error");
  await playground.expectMarks(["/"]);

  await playground.click("Rename");
  for (const [name, problem] of [
    ["main", "already a file called main.myx"],
    ["../up", "as in prices.myx"],
  ]) {
    await page.getByLabel("File name").fill(name);
    await page.keyboard.press("Enter");
    expect(await page.getByRole("dialog").getByRole("alert").textContent()).toContain(problem);
  }
  await page.getByLabel("File name").fill("menu");
  await page.keyboard.press("Enter");

  await playground.load();
  expect(await playground.fileNames()).toEqual(["main.myx", "menu.myx"]);
  await playground.run();
  expect(await playground.outcome.textContent()).toContain("the files that can be woven are menu.myx");

  await playground.click("menu.myx");
  await playground.click("Delete file");
  await playground.click("Delete");
  expect(await playground.fileNames()).toEqual(["main.myx"]);
  expect(await playground.sourceLines()).toEqual(['weave "prices.myx"', "emit tea()"]);
});

test("two tabs that edit one draft at the same moment keep both versions", async ({ playground }) => {
  // This tab has not yet heard of the other's edit.
  await playground.page.addInitScript(() =>
    globalThis.addEventListener("storage", (event) => event.stopImmediatePropagation()),
  );
  await playground.load();
  await playground.paste("emit 0");
  const other = new PlaygroundPage({ page: await playground.page.context().newPage(), url: playground.url });
  await other.load();
  await other.paste('emit "other"');
  // The tabs' copies of localStorage agree only once the change has been announced.
  await playground.page.waitForFunction(() => Object.values(localStorage).join().includes("other"));

  await playground.paste('emit "first"');
  expect(await playground.notices.textContent()).toContain("Both versions are kept");
  expect(await draftTitles(playground)).toEqual(["A spending cap (draft 2)", "A spending cap (draft 1)"]);

  await playground.click("Delete draft");
  await playground.click("Delete");
  expect(await playground.sourceLines()).toEqual(['emit "other"']);
  expect(await draftTitles(playground)).toEqual(["A spending cap (draft 1)"]);
});

test("a draft of version 1 opens, and one that can't be read is offered as a download", async ({ playground }) => {
  const { page } = playground;
  const stored = { old: sample("draft-version-1.json"), newer: '{"version":2,"work":"precious"}' };
  await page.evaluate((drafts) => {
    for (const [key, text] of Object.entries(drafts)) localStorage.setItem(`myxo.playground.draft.${key}`, text);
  }, stored);
  await playground.load();
  await expectSampleProject(playground);

  await playground.paste("emit 1");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    playground.notices.getByText("Download").click(),
  ]);
  expect(await readFile(await download.path(), "utf8")).toBe(stored.newer);
});

test("with storage full, the visitor is told, and the edits last as long as the tab", async ({ playground }) => {
  await playground.page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await playground.paste('emit "mine"');
  expect(await playground.notices.getByRole("alert").textContent()).toContain("storage is full");

  await playground.menu.selectOption("pipelines");
  await playground.menu.selectOption({ label: "A spending cap (draft 1)" });
  expect(await playground.sourceLines()).toEqual(['emit "mine"']);
});
