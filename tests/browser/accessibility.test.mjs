// The playground by keyboard, by screen reader, in both colour schemes and on a phone.
import { expect } from "vitest";
import { test } from "./playground-page.mjs";

const PHONE = { width: 320, height: 640 };

test("axe-core finds nothing in a run's results, in any look", async ({ playground }) => {
  const { site } = playground;
  await playground.run();
  expect(await site.violationsInEveryLook("playground")).toEqual([]);

  await playground.settings("pay");
  await playground.run("agent one() { report 1 }\nemit gather [dispatch one(), dispatch one()]\nemit totl");
  await playground.taskNames();
  expect(await site.violationsInEveryLook("playground-error")).toEqual([]);
});

test("axe-core finds nothing in the other views, or in a prompt or a dialog", async ({ playground }) => {
  const { page, site } = playground;
  async function expectNothing(name) {
    await site.screenshot(`playground-${name}`);
    expect(await site.violations(), name).toEqual([]);
  }

  await playground.menu.selectOption("testing");
  await playground.view("Tests");
  await playground.click("Run tests");
  await playground.ending();
  await expectNothing("tests");
  await playground.view("Mesh");
  await expectNothing("mesh");
  await (await playground.view("Bytecode")).getByRole("textbox").waitFor();
  await expectNothing("bytecode");

  await page.emulateMedia({ colorScheme: "dark" });
  await playground.menu.selectOption("approval");
  await playground.runButton.click();
  await page.getByText("Allow this call?").waitFor();
  await (await playground.view("Plan")).getByRole("table").waitFor();
  await expectNothing("approval");
  await playground.click("Share");
  await expectNothing("share");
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

  await playground.editor.focus();
  await keyboard.press("Tab");
  expect(await hasFocus(playground.page.locator(".host summary"))).toBe(true);
});

test("Ctrl or ⌘ with Enter runs the script and adds no line, and a screen reader hears the end", async ({
  playground,
}) => {
  for (const key of ["Control", "Meta"]) {
    await playground.paste(`fail "by ${key}"`);
    await playground.page.keyboard.press(`${key}+Enter`);

    await playground.outcome
      .getByRole("status")
      .filter({ hasText: RegExp(`The script failed.*by ${key}`) })
      .waitFor();
    expect(await playground.sourceLines()).toEqual([`fail "by ${key}"`]);
  }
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
