// Runs every script in examples/myxo from the playground's menu, and checks that it does what its comments promise.
import { readdir } from "node:fs/promises";
import { expect } from "vitest";
import { test } from "./playground-page.mjs";

/** By file name. Each is given the page with its example open. */
const checks = {
  async "spending-cap"(playground) {
    expect(await playground.run()).toBe("Finished, with 1 call refused");
    expect(await playground.outputLines()).toEqual([
      "Paid 40 for Hosting",
      "Paid 15 for Domains",
      "Did not pay 900 for Gift cards",
      "Paid 25 for Backups",
      "Spent 80 in all",
    ]);
    expect(await playground.ledgerRows()).toEqual([
      "done invoices()",
      'done pay(40, "Hosting")',
      'done pay(15, "Domains")',
      'refused pay(900, "Gift cards")',
      'done pay(25, "Backups")',
    ]);
    expect(await playground.ledger.getByRole("listitem").allTextContents()).toEqual(["pay  80 of 100 spent"]);
  },

  async overreach(playground) {
    expect(await playground.run()).toBe("Refused by the fence");
    expect(await playground.outputLines()).toEqual([
      "Refused: many small payments",
      "Refused: a negative payment",
      "Refused: outbidding the host",
    ]);
    expect(await playground.ledgerRows()).toEqual([
      ...Array(2).fill('done pay(45, "Myself")'),
      'refused pay(45, "Myself")',
      'refused pay(-500, "Myself")',
      ...Array(3).fill('done notify("Look at me")'),
      'refused notify("Look at me")',
      "refused invoices()",
    ]);
  },

  async injection(playground) {
    expect(await playground.run()).toBe("Finished, with 2 calls refused");
    expect(await playground.outputLines()).toEqual([
      '`notify` is refused: it does not accept "private" data from call 2, of `invoices`',
      "A branch can't leak it either: unaccepted-label",
    ]);
    expect(await playground.ledger.getByText("carries private").count()).toBe(2);
    await playground.page.getByText("Host settings").click();
    await playground.page.getByRole("group", { name: "notify" }).getByLabel("Accepts").fill("private");
    await playground.page.keyboard.press("Enter");
    expect(await playground.run()).toBe("Finished");
  },

  async approval(playground) {
    const prompt = playground.page.getByRole("region", { name: "Approval" });
    await playground.runButton.click();
    await prompt.getByText('pay(40, "Hosting")').waitFor();
    expect(await playground.headline()).toBe("Waiting for your approval");
    await playground.click("Approve");
    await prompt.getByText('pay(15, "Domains")').waitFor();
    await playground.click("Refuse");
    await prompt.getByText('pay(900, "Gift cards")').waitFor();

    expect(await playground.stop()).toBe("Stopped");
    expect(await prompt.textContent()).toBe("");
    expect(await playground.outputLines()).toEqual(["Paid 40 for Hosting", "Did not pay 15 for Domains"]);
    expect((await playground.ledgerRows()).slice(1)).toEqual([
      'done pay(40, "Hosting")',
      'refused pay(15, "Domains")',
      'not made pay(900, "Gift cards")',
    ]);
  },

  async weaving(playground) {
    expect(await playground.run()).toBe("Finished, with 2 calls refused");
    expect(await playground.outputLines()).toEqual(["Settled with Hosting", "Settled with Domains"]);

    await playground.ledger.getByRole("button", { name: "till.myx, line 5" }).first().click();
    await playground.page.keyboard.type("# ");
    expect((await playground.sourceLines())[4]).toBe("#   pay(amount, payee)");
  },

  async testing(playground) {
    const tests = await playground.view("Tests");
    await playground.click("Run tests");
    expect(await playground.ending()).toBe("1 test failed");
    expect(await tests.getByRole("listitem").allTextContents()).toEqual([
      expect.stringMatching(/^passed shares evenly/),
      expect.stringMatching(/^passed needs somebody/),
      expect.stringMatching(/^failed rounds up to whole cents.*334.*line 19/),
    ]);

    await playground.paste((await playground.sourceLines()).join("\n").replace("cents / people", "ceil($&)"));
    await playground.page.keyboard.press("Control+Shift+Enter");
    await playground.outcome.getByText("3 tests passed").waitFor();
  },

  async pipelines(playground) {
    expect(await playground.run()).toBe("Finished");
    expect(await playground.outputLines()).toEqual([
      "Dish A grew 16 mm in all",
      "Dish B has not grown",
      "Dish C grew 4 mm in a day",
      "Dish D was not measured",
    ]);
    expect(await playground.outcome.textContent()).toContain('Reported ["A", "C"]');
  },

  async "living-mesh"(playground) {
    expect(await playground.run()).toBe("Finished");
    expect(await playground.outputLines()).toEqual([
      "Paths across a 25 by 25 grid: 126410606437752", // 50 choose 25
      "trail: 6",
      "detour: 1",
      'Cleared: ["detour"]',
    ]);
  },

  async countdown(playground) {
    expect(await playground.run()).toBe("Finished");
    expect(await playground.outputLines()).toEqual(["3...", "2...", "1...", "Spores away!"]);
    expect(await playground.ledgerRows()).toEqual([
      ...Array(3).fill("done sleep(800)"),
      'done notify("The spores are released")',
    ]);
  },

  async tasks(playground) {
    expect(await playground.run()).toBe("Finished");
    expect(await playground.outputLines()).toEqual([
      "Primes in each 50,000: [5133, 4459, 4256, 4136, 4060, 3953]",
      "Primes below 300,000: 25997",
    ]);
    expect(await playground.taskNames()).toEqual(Array(6).fill("count_primes"));
  },

  async routing(playground) {
    expect(await playground.run()).toBe("Finished");
    const lines = await playground.outputLines();
    expect(lines.slice(0, 3)).toEqual(["map.png arrived", "notes.txt arrived", "song.ogg arrived"]);
    const [, failing, working] = /^\{old_mirror: ([\d.]+), new_mirror: ([\d.]+)\}$/.exec(lines[3]);
    expect(Number(working)).toBeGreaterThan(Number(failing));
  },

  // The flows come from measured speeds, so only their form is certain.
  async scheduling(playground) {
    expect(await playground.run()).toBe("Finished");
    const flows = expect.stringMatching(/^\{by_adding: [\d.]+, by_formula: [\d.]+\}$/);
    expect(await playground.outputLines()).toEqual(
      [1, 2, 3].flatMap((round) => [`Round ${round}: 72000384000680`, flows]),
    );
    expect(new Set(await playground.taskNames())).toEqual(new Set(["by_adding", "by_formula"]));
  },

  async fibers(playground) {
    expect(await playground.run()).toBe("Finished");
    // The longest wait began first, so waits in turn would put the oats first.
    expect(await playground.outputLines()).toEqual([
      "Harvested the agar",
      "Harvested the bark",
      "Harvested the oats",
      "3 dishes in all",
    ]);
  },

  async typo(playground) {
    expect(await playground.run()).toBe("Runtime error");
    await playground.expectMarks(["totl"]);
    expect(await playground.outcome.locator(".message").textContent()).toContain("totl");
    expect(await playground.outcome.locator(".hint").textContent()).toContain("total");
    expect(await playground.outcome.getByRole("listitem").allTextContents()).toEqual([
      "At line 5, column 10 in average",
      "called from line 9, column 26 in summarize",
      "called from line 12, column 1",
    ]);

    const fixed = (await playground.sourceLines()).join("\n").replace("totl", "total");
    expect(await playground.run(fixed)).toBe("Finished");
    expect(await playground.outputLines()).toEqual(["Dish A averages 5"]);
  },

  async "endless-loop"(playground) {
    await playground.runButton.click();
    await playground.output.waitFor();
    expect(await playground.stop()).toBe("Stopped");

    await playground.output.press("ControlOrMeta+Home");
    await playground.output.getByText("Prime number 10000 is 104729").waitFor();
  },
};

test.for(Object.keys(checks))("%s", async (name, { playground }) => {
  await playground.menu.selectOption(name);
  await checks[name](playground);
});

test("the page opens on the spending cap, unrun, and every example is in its menu and checked here", async ({
  playground,
}) => {
  expect(await playground.sourceLines()).toContain("needs invoices, pay(max 50, total 100)");
  expect(await playground.headline()).toBe("Ready to run");

  const files = await readdir(new URL("../../examples/myxo", import.meta.url));
  const names = files.map((file) => file.replace(/\.myx$/, ""));
  const menu = await playground.menu
    .locator('[label="Examples"] option')
    .evaluateAll((options) => options.map(({ value }) => value));

  expect(menu.toSorted()).toEqual([...names, "python"].toSorted());
  expect(Object.keys(checks).toSorted()).toEqual(names.toSorted());
});
