// The tour, taken from its first lesson to its last. tests/docs/tour.test.mjs checks what each script prints.
import { expect } from "vitest";
import { filesIn } from "../docs/pages.mjs";
import { PlaygroundPage } from "./playground-page.mjs";
import { test } from "./site.mjs";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const verdict = (page) => page.getByText("Solved.");

test("a lesson is solved by the right output alone, and keeps its edits while another page is read", async ({
  site,
}) => {
  const { page } = site;
  const bench = new PlaygroundPage(site);
  await site.open("tour/budgets");
  expect(await bench.run()).toBe("Finished");
  expect(await verdict(page).count()).toBe(0);

  const [example] = await bench.sourceLines();
  await bench.editor.press("ControlOrMeta+Home");
  await bench.editor.press("End");
  await page.keyboard.insertText("(max 50)");
  await page.keyboard.press("Control+Enter");
  await verdict(page).waitFor();
  expect(await site.violationsInEveryLook("tour")).toEqual([]);

  await page.getByRole("link", { name: "budget", exact: true }).click();
  await page.locator(":focus", { hasText: /^Budgets$/ }).waitFor();
  await page.goBack();
  await page.getByRole("link", { name: "8. Budgets, solved" }).waitFor();
  expect((await bench.sourceLines())[0]).toBe(`${example}(max 50)`);
  await button(page, "Start over").click();
  expect((await bench.sourceLines())[0]).toBe(example);
});

test("each lesson's solution solves it, and leads on to the next", async ({ site }) => {
  const { page } = site;
  await site.open("tour");
  for (const [index, file] of filesIn("web/tour/lessons/", /\.md$/).entries()) {
    await page.locator(".steps [aria-current]", { hasText: String(index + 1) }).waitFor();
    await button(page, "Show a solution").click();
    await button(page, "Run").click();
    if (file.includes("approval")) {
      await button(page, "Approve").click();
      await page.getByRole("region", { name: "Approval" }).getByText("A stranger").waitFor();
      await button(page, "Refuse").click();
    }
    await verdict(page).waitFor();
    await page.getByRole("link", { name: /^Next/ }).click();
  }
  await page.locator('body[data-page="playground"] main').waitFor();
});

test("on a phone, a wrong answer is told what differs, in view, and progress outlasts a reload", async ({ site }) => {
  const { page } = site;
  const bench = new PlaygroundPage(site);
  await page.setViewportSize({ width: 320, height: 480 });
  await site.open("tour");
  await bench.runButton.evaluate((run) => run.scrollIntoView({ block: "end" }));
  await bench.run();
  const told = page.getByText("Line 1 of the output should be Hello, Myxo!, and is Hello, world!.");
  expect((await told.boundingBox()).y).toBeLessThan(400);

  await button(page, "Show a solution").click();
  await bench.run();
  await verdict(page).waitFor();
  await page.reload();
  await page.getByRole("link", { name: /^1\. .*solved/ }).waitFor();
  expect(await bench.sourceLines()).toContain('seed name = "Myxo"');
});
