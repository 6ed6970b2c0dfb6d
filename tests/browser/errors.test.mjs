// How the playground shows a script's errors, and how it recovers from an engine that fails.
import { expect } from "vitest";
import { test } from "./playground-page.mjs";

test("a syntax error is marked, with a hint that shows the Myxo form", async ({ playground }) => {
  expect(await playground.run('emit "never"\nif live { emit 1 }')).toBe("Syntax error");

  expect(await playground.outcome.locator(".hint").textContent()).toContain("when");
  await playground.expectMarks(["if"]);
  expect(await playground.outputLines()).toEqual([]);
});

test("the mark is in the right place after emoji, accents, CRLF and a byte-order mark", async ({ playground }) => {
  for (const [before, name] of [
    ['emit "🍄🍄 é",', "first_missing"],
    ["emit 1\r\nemit 2\r\nemit", "second_missing"],
    ["\uFEFFemit", "third_missing"],
  ]) {
    expect(await playground.run(`${before} ${name}, 1`)).toBe("Runtime error");
    await playground.expectMarks([name]);
  }
});

test("an error at the very end of the script is marked", async ({ playground }) => {
  expect(await playground.run("emit 1 +")).toBe("Syntax error");
  await playground.page.locator(".cm-lint-marker-error").waitFor();
});

test("the editor scrolls to a mark that is out of sight", async ({ playground }) => {
  await playground.paste(`${"\n".repeat(300)}emit missing`);
  await playground.editor.press("ControlOrMeta+Home");
  await playground.run();

  const mark = await playground.errorMarks.boundingBox();
  const frame = await playground.page.locator(".source").boundingBox();
  expect(mark.y).toBeGreaterThan(frame.y);
  expect(mark.y + mark.height).toBeLessThan(frame.y + frame.height);
});

test("a stack frame moves the cursor to its place, and an edit removes the mark", async ({ playground }) => {
  await playground.run('agent inner() { fail "no" }\nemit "🍄", inner()');
  await playground.errorMarks.first().waitFor();

  await playground.outcome.getByRole("button", { name: "line 2" }).click();
  await playground.page.keyboard.type("-");
  expect((await playground.sourceLines())[1]).toBe('emit "🍄", -inner()');
  await playground.expectMarks([]);
});

test("a script that was edited while it ran is not marked", async ({ playground }) => {
  // Holding back the engine keeps the run going for as long as the edit takes.
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await playground.page.context().route("**/*.wasm", (route) => released.then(() => route.continue()));
  await playground.load();

  await playground.paste("emit missing");
  await playground.runButton.click();
  await playground.paste('emit "all is well", other');
  release();

  expect(await playground.ending()).toBe("Runtime error");
  await playground.expectMarks(["other"]);
});

test("a deep stack says how much of it is left out", async ({ playground }) => {
  await playground.run("agent down(n) { report 1 + down(n + 1) }\ndown(0)");
  expect(await playground.outcome.getByRole("list").textContent()).toMatch(/\d+ calls in the middle are left out/);
});

test("a worker that does not answer Stop is replaced", async ({ playground }) => {
  await playground.paste('emit "going"\nreinforce live { }');
  await playground.runButton.click();
  await playground.output.waitFor();
  const worker = playground.page.workers().find((each) => each.url().includes("script-runner"));
  // Holds the worker's thread from the moment Stop reaches it.
  await worker.evaluate(() => {
    globalThis.addEventListener("message", () => {
      for (;;);
    });
  });

  expect(await playground.stop()).toBe("Stopped by force");
  expect(await playground.run("emit 6 * 7")).toBe("Finished");
  expect(await playground.outputLines()).toEqual(["42"]);
});

test.for([
  ["engine", "**/*.wasm"],
  ["worker", "**/script-runner*.js"],
])("a failed download of the %s is reported, and the next run tries again", async ([, files], { playground }) => {
  const context = playground.page.context();
  playground.site.allow(/net::ERR_FAILED|Failed to fetch/); // The editor logs that its own binaries are missing.
  await context.route(files, (route) => route.abort());
  await playground.load();
  expect(await playground.run("emit 6 * 7")).toBe("The engine could not run");

  await context.unroute(files);
  expect(await playground.run()).toBe("Finished");
  expect(await playground.outputLines()).toEqual(["42"]);
});
