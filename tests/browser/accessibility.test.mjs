// The playground by keyboard, by screen reader, in both colour schemes and on a phone.
import axe from "axe-core";
import { expect } from "vitest";
import { test } from "./playground-page.mjs";

const DESKTOP = { width: 1280, height: 720 };
const PHONE = { width: 320, height: 640 };

async function violations(page) {
  await page.evaluate(axe.source);
  const results = await page.evaluate(() => globalThis.axe.run());
  return results.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

test.for([
  ["light", "desktop", DESKTOP],
  ["dark", "desktop", DESKTOP],
  ["light", "phone", PHONE],
])("axe-core finds nothing in %s on a %s", async ([colorScheme, , viewport], { playground }) => {
  const { page } = playground;
  await page.emulateMedia({ colorScheme });
  await page.setViewportSize(viewport);
  expect(await violations(page)).toEqual([]);

  for (const example of ["spending-cap", "typo"]) {
    await playground.menu.selectOption(example);
    await playground.run();
    expect(await violations(page)).toEqual([]);
  }

  await playground.run("agent one() { report 1 }\ngather [dispatch one(), dispatch one()]");
  await playground.taskNames();
  expect(await violations(page)).toEqual([]);
  expect(await page.locator("html").evaluate((html) => html.scrollWidth)).toBe(viewport.width);
});

test("the keyboard alone runs and stops a script, and Tab passes through the editor", async ({ playground }) => {
  const { keyboard } = playground.page;
  const hasFocus = (locator) => locator.evaluate((element) => element.matches(":focus"));

  await keyboard.press("Tab");
  await keyboard.press("Enter"); // Skip to content.
  await keyboard.press("Tab");
  await keyboard.press("End");
  expect(await playground.menu.inputValue()).toBe("endless-loop");

  await keyboard.press("Tab");
  await keyboard.press("Enter");
  await playground.output.waitFor();
  await keyboard.press("Tab");
  await keyboard.press("Enter");
  expect(await playground.ending()).toBe("Stopped");
  expect(await hasFocus(playground.stopButton)).toBe(true);

  await keyboard.press("Tab");
  expect(await hasFocus(playground.editor)).toBe(true);
  await keyboard.press("Tab");
  expect(await hasFocus(playground.outcome.getByRole("button").first())).toBe(true);
});

test.for(["Control+Enter", "Meta+Enter"])("%s runs the script and adds no line", async (keys, { playground }) => {
  await playground.paste("emit 6 * 7");
  await playground.page.keyboard.press(keys);

  expect(await playground.ending()).toBe("Finished");
  expect(await playground.sourceLines()).toEqual(["emit 6 * 7"]);
});

test("a screen reader is told how the run ended", async ({ playground }) => {
  await playground.run('fail "out of spores"');
  expect(await playground.page.getByRole("status").textContent()).toMatch(/The script failed.*out of spores/);
});

test("on a phone, Run brings the results into sight and nothing is wider than the screen", async ({ playground }) => {
  const { page } = playground;
  await page.setViewportSize(PHONE);
  await playground.run();

  for (const part of [playground.stopButton, playground.outcome, playground.output]) {
    const { y, height } = await part.boundingBox();
    expect(y).toBeGreaterThanOrEqual(0);
    expect(y + height).toBeLessThanOrEqual(PHONE.height);
  }
  const table = await playground.ledger.getByRole("table").boundingBox();
  expect(table.x + table.width).toBeLessThanOrEqual(PHONE.width);
  expect(await page.locator("html").evaluate((html) => html.scrollWidth)).toBe(PHONE.width);
});
