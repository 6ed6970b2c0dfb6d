// Writing, running and stopping a script in the playground.
import { expect } from "vitest";
import { test } from "./playground-page.mjs";

test("a typed script shows its output and its refusal, and an endless loop stops", async ({ playground }) => {
  const { editor, page } = playground;
  await editor.press("ControlOrMeta+a");
  await editor.pressSequentially(
    [
      "needs pay(max 10)",
      'emit pay(7, "Ada")',
      'attempt { pay(11, "Bo") } rescue problem { emit "too much" }',
      "reinforce live { }",
    ].join("\n"),
  );
  await page.keyboard.press("Control+Enter");

  await playground.output.getByText("too much").waitFor();
  expect(await playground.outputLines()).toEqual(["paid", "too much"]);

  // The loop is still going, and the page takes keys and draws them.
  await editor.pressSequentially(" # typed while it runs");
  expect((await playground.sourceLines()).slice(3)).toEqual(["reinforce live { } # typed while it runs"]);
  expect(await playground.headline()).toBe("Running…");

  expect(await playground.stop()).toBe("Stopped");
  expect(await playground.ledgerRows()).toEqual(['done pay(7, "Ada")', 'refused pay(11, "Bo")']);
});

test("Stop keeps the worker, and the next run starts clean", async ({ playground }) => {
  await playground.paste('needs notify\nemit notify("first")\nreinforce live { }');
  await playground.runButton.click();
  await playground.output.waitFor();
  const worker = playground.page.workers().find((each) => each.url().includes("script-runner"));
  await playground.stop();

  expect(await playground.run('emit "second"')).toBe("Finished");
  expect(await playground.outputLines()).toEqual(["second"]);
  expect(await playground.ledgerRows()).toEqual([]);
  expect(await worker.evaluate(() => "alive")).toBe("alive");
});

test("a call that Stop interrupts is in the ledger with its outcome unknown", async ({ playground }) => {
  await playground.paste('needs sleep\nemit "going"\nreinforce live { sleep(10000) }');
  await playground.runButton.click();
  await playground.output.waitFor();

  expect(await playground.stop()).toBe("Stopped");
  expect((await playground.ledgerRows()).at(-1)).toBe("unknown sleep(10000)");
});

test("Run does nothing while a script is running", async ({ playground }) => {
  await playground.paste('emit "first"\nreinforce live { }');
  await playground.runButton.click();
  await playground.output.waitFor();
  await playground.paste('emit "second"');
  await playground.page.keyboard.press("Control+Enter");

  expect(await playground.stop()).toBe("Stopped");
  expect(await playground.outputLines()).toEqual(["first"]);
});

test("the reported value and the usage figures are shown", async ({ playground }) => {
  await playground.run('reinforce 5000 times { }\nreport { "two words": [live, void, 1.5], name: "é" }');

  expect(await playground.outcome.locator(".reported code").textContent()).toBe(
    '{"two words": [live, void, 1.5], name: "é"}',
  );
  const [steps, memory, time] = await playground.outcome.getByRole("definition").allTextContents();
  expect(steps).toMatch(/^5,0\d\d$/);
  expect(memory).toMatch(/^[\d.]+ KiB$/);
  expect(time).toMatch(/^[\d.]+ m?s$/);
});

test("opening an example stops the run, and edits are there on coming back", async ({ playground }) => {
  const script = ['emit "mine"', "reinforce live { }"];
  await playground.paste(script.join("\n"));
  await playground.runButton.click();
  await playground.output.waitFor();

  await playground.menu.selectOption("pipelines");
  expect(await playground.headline()).toBe("Ready to run");
  expect(await playground.run()).toBe("Finished");
  expect(await playground.outputLines()).not.toContain("mine");

  await playground.menu.selectOption({ label: "A spending cap (draft 1)" });
  expect(await playground.sourceLines()).toEqual(script);
});

test("the capabilities that the page lists hold to the ceilings that it lists", async ({ playground }) => {
  expect(await playground.valuesOf("pay")).toEqual(["1000", "2000", "", "", ""]);

  await playground.run(`needs pay
    for each amount in [1001, 1000, 1000, 1] { attempt { pay(amount, "Ada") } rescue problem { } }`);
  expect(await playground.ledgerRows()).toEqual([
    'refused pay(1001, "Ada")',
    'done pay(1000, "Ada")',
    'done pay(1000, "Ada")',
    'refused pay(1, "Ada")',
  ]);
});

test("a capability that is called wrongly fails, and shows a valid call", async ({ playground }) => {
  const advice = {
    "pay(5)": 'as in pay(40, "Hosting")',
    "notify(5)": 'as in notify("All done")',
    "sleep(10001)": "as in sleep(500)",
    "sleep(-1)": "as in sleep(500)",
  };
  const calls = Object.keys(advice);
  const attempts = calls.map((call) => `attempt { ${call} } rescue problem { emit problem["message"] }`);
  await playground.run(["needs pay, notify, sleep", ...attempts].join("\n"));

  expect(await playground.ledgerRows()).toEqual(calls.map((call) => `failed ${call}`));
  expect(await playground.outputLines()).toEqual(calls.map((call) => expect.stringContaining(advice[call])));
});
