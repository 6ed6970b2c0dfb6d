// What the analysis gives the playground's editor: colours, diagnostics, completion, hover, definitions and formatting.
import { expect } from "vitest";
import { test } from "./playground-page.mjs";

const eventually = (read) => expect.poll(read, { timeout: 60_000 });

const SOURCE = `needs pay
# Doubles <b>it</b>.
agent twice(amount) { report 2 * amount }
emit "é😀", twice(len("ab")), totl`;

test("colours, checks, describes and finds names", async ({ playground }) => {
  const { editor, page, site } = playground;
  const coloured = (kind) => eventually(() => editor.locator(`.tok-${kind}`).allTextContents());
  await playground.paste(`${SOURCE}\n`);
  await coloured("agent").toEqual(["twice", "twice"]);
  await coloured("capability").toEqual(["pay"]);
  await coloured("builtin").toEqual(["len"]);
  await eventually(() => playground.errorMarks.allTextContents()).toEqual(["totl"]);

  const description = page.locator(".cm-description");
  const call = editor.locator(".tok-agent").last();
  await call.hover();
  expect(await description.textContent()).toBe("agent twice(amount)Doubles <b>it</b>.");
  await site.screenshot("editor-hover");

  await call.click({ modifiers: ["ControlOrMeta"] });
  await eventually(() => page.locator(".cm-lineNumbers .cm-activeLineGutter").textContent()).toBe("3");

  await editor.press("ControlOrMeta+Home");
  await editor.press("End");
  await editor.press("ControlOrMeta+i");
  await eventually(() => description.allTextContents()).toEqual([expect.stringContaining("max 1000")]);

  await playground.addFile("lib.myx", "\nagent half(n) { report n / 2 }\nexpose half\n");
  await playground.click("main.myx");
  await playground.paste('weave "lib.myx"\nemit half(2)');
  for (let left = 0; left < 4; left++) await editor.press("ArrowLeft");
  await editor.press("F12");
  await eventually(() => playground.sourceLines()).toContain("expose half");
});

test("completes, indents and formats", async ({ playground }) => {
  const { editor, page, site } = playground;
  const selected = page.locator(".cm-tooltip-autocomplete [aria-selected=true] .cm-completionLabel");
  await playground.paste("seed total=1\nwhen total ");
  await page.keyboard.type("{\nemit to");
  await eventually(() => selected.allTextContents()).toEqual(["total"]);
  await page.locator(".cm-completionInfo").getByText("seed total=1").waitFor();
  expect(await site.violationsInEveryLook("editor-completion")).toEqual([]);
  await editor.press("Enter");
  expect(await playground.sourceLines()).toEqual(["seed total=1", "when total {", "  emit total", "}"]);

  // Enter after a whole word starts a new line, though the list is open.
  await page.keyboard.type("+total");
  await eventually(() => selected.allTextContents()).toEqual(["total"]);
  await page.keyboard.type("\nemit 2 # [");
  await editor.press("Delete");
  await page.keyboard.type("\nemit 3");
  const typed = await playground.sourceLines();
  expect(typed.slice(2)).toEqual(["  emit total+total", "  emit 2 # [", "  emit 3", "}"]);

  await editor.press("Shift+Alt+F");
  await eventually(() => playground.sourceLines()).toContain("  emit total + total");
  await editor.press("ControlOrMeta+z");
  expect(await playground.sourceLines()).toEqual(typed);
});
