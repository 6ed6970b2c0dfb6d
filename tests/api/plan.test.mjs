// What `plan` says of a script, and that no run passes its bounds.
import { readdirSync, readFileSync } from "node:fs";

import { execute, init, MyxoError, plan } from "myxo-wasm";
import { beforeAll, describe, expect, test } from "vitest";

import { loaderFor, natives, parseCases } from "./cases.mjs";

beforeAll(() => init());

const call = () => "paid";
const numberOf = (bound) => (bound === "unbounded" ? Infinity : bound);

/** Runs the script, holds its ledger to its plan, and returns the calls that reached the host. */
async function runWithinPlan(source, options) {
  const { audit } = await execute(source, options);
  // The case host's `declined` throws NotPerformed, which no bound counts.
  const made = audit.filter(({ outcome, cap }) => outcome !== "refused" && cap !== "declined");
  // The fence adds decimals exactly, and doubles are a little off.
  const total = (entries) => Number(entries.reduce((sum, { amount = 0 }) => sum + amount, 0).toPrecision(15));
  for (const name of new Set(made.map(({ cap }) => cap))) {
    const bound = plan(source, options).bounds[name];
    const calls = made.filter(({ cap }) => cap === name);
    const label = `${name} in:\n${source}`;
    expect(bound, label).toBeDefined();
    expect(calls.length, label).toBeLessThanOrEqual(numberOf(bound.calls));
    expect(total(calls.filter(({ outcome }) => outcome !== "failed")), label).toBeLessThanOrEqual(
      numberOf(bound.value),
    );
    expect(total(calls), label).toBeLessThanOrEqual(numberOf(bound.worstValue));
  }
  return made;
}

describe("the lists of names", () => {
  test("sort capabilities by how they are declared, used and granted", () => {
    expect(plan("needs echo, ping, absent, danger\necho(notify(absent()))\ndanger()", { natives })).toMatchObject({
      declared: ["absent", "danger", "echo", "ping"],
      referenced: ["absent", "danger", "echo", "notify"],
      undeclared: ["notify"],
      unused: ["ping"],
      ungranted: ["absent"],
      unsafe: ["danger"],
      clean: false,
    });
  });

  test("are clean when the manifest fits the script", () => {
    expect(plan("needs echo\necho(1)", { natives })).toMatchObject({ clean: true, blindSpots: [] });
  });

  test("leave out builtins, globals and the script's own names", () => {
    const source = "agent notify(echo) { echo(len(ticket)) }\nnotify(str)";
    expect(plan(source, { natives, globals: { ticket: "" } }).referenced).toEqual([]);
  });

  test("count a grant as a use", () => {
    expect(plan('needs echo\nweave "m" granting echo', { natives }).unused).toEqual([]);
  });

  test.each([
    ["a module", 'weave "m"', { natives }, "modules"],
    ["a capability used as a value", "needs echo\nmap([1], echo)", { natives }, "as a value"],
    ["a host that is not described", "pay(1)", {}, "No capabilities"],
  ])("admit that %s is a blind spot", (_, source, options, words) => {
    expect(plan(source, options).blindSpots).toEqual([expect.stringContaining(words)]);
  });
});

test("a script that doesn't parse has no plan", () => {
  expect(() => plan("emit )")).toThrow(MyxoError);
});

describe("a bound", () => {
  const NONE = "unbounded";

  test.each([
    ["no terms", "", {}, [NONE, NONE, NONE]],
    ["the script's max and per_run", "(max 5, per_run 3)", {}, [3, 15, 15]],
    ["the script's total, with no meter", "(total 8)", {}, [NONE, NONE, NONE]],
    ["the script's total, with a meter", "(total 8)", { meter: "value" }, [NONE, 8, NONE]],
    ["the host's total", "(total 8)", { total: 20 }, [NONE, 8, 20]],
    ["the tighter of each side", "(max 5, per_run 9)", { max: 7, perRun: 2 }, [2, 10, 10]],
    ["a name declared twice", "(max 5, per_run 9), pay(max 7, per_run 2)", {}, [2, 10, 10]],
    ["a meter that counts", "(total 2)", { meter: "count", total: 3.5 }, [3, 2, 3]],
    ["no calls at all", "(per_run 0)", {}, [0, 0, 0]],
  ])("follows from %s", (_, budget, terms, expected) => {
    const { calls, value, worstValue } = plan(`needs pay${budget}`, { natives: { pay: { call, ...terms } } }).bounds
      .pay;
    expect([calls, value, worstValue]).toEqual(expected);
  });

  test("says why it is unbounded", () => {
    const { notes } = plan("needs spend(total 8)", { natives }).bounds.spend;
    expect(notes).toEqual([expect.stringContaining("no meter"), expect.stringContaining("per_run")]);
  });

  test("is absent for what can't be called", () => {
    const { bounds } = plan("needs echo, ping, danger\nnotify(1)", { natives, allow: ["echo", "notify", "danger"] });
    expect(Object.keys(bounds)).toEqual(["echo"]);
  });
});

describe("no run passes its plan", () => {
  const GREEDY = "reinforce 20 times { attempt { pay(0.1) } rescue e { } }";
  const fails = () => Promise.reject(new Error("it may have paid"));

  test.each([
    ["rounding adds up", "(per_run 15)", { call, max: 0.1 }, 15],
    ["calls throw", "(total 0.25)", { call: fails, total: 0.55 }, 5],
    [
      "calls time out",
      "(total 0.25)",
      { call: () => new Promise(() => {}), meter: "value", timeoutMs: 1, idempotent: true },
      2,
    ],
    ["calls are counted", "(total 2)", { call: fails, meter: "count", total: 4 }, 4],
  ])("when %s", async (_, budget, pay, calls) => {
    expect(await runWithinPlan(`needs pay${budget}\n${GREEDY}`, { natives: { pay } })).toHaveLength(calls);
  });

  test.each([
    "seed pay = pay\npay(1)",
    "seed early = agent() { pay(1) }\nseed pay = early()",
    "for each pay in [pay] { pay(1) }",
    "agent f(pay = pay) { pay(1) }\nf()",
    "match pay { pay { pay(1) } }",
    "when live { seed pay = pay(1) }",
    "seed m = {}\ndecay m[pay(1)]",
  ])("when a script with no manifest hides its call: %j", async (source) => {
    expect(await runWithinPlan(source, { natives, requireManifest: false })).toHaveLength(1);
  });

  test("when a module declares more than its weaver", async () => {
    const source = 'needs spend(per_run 2)\nweave "m" granting spend';
    const moduleLoader = loaderFor({
      m: "needs spend(per_run 9), notify\nattempt { notify() } rescue e { }\nreinforce 9 times { spend(1) }",
    });
    expect(await runWithinPlan(source, { natives, moduleLoader })).toHaveLength(2);
  });

  test("when the budget is declared after the calls", async () => {
    const source = "needs spend\nreinforce 5 times { spend(1) }\nneeds spend(per_run 1)";
    expect(await runWithinPlan(source, { natives })).toHaveLength(1);
  });

  test("in any script case", async () => {
    const SCRIPTS = new URL("../scripts/", import.meta.url);
    const namesANative = new RegExp(Object.keys(natives).join("|"));
    const cases = readdirSync(SCRIPTS, { recursive: true })
      .filter((file) => file.endsWith(".cases"))
      .flatMap((file) => parseCases(readFileSync(new URL(file, SCRIPTS), "utf8")))
      .filter(({ source, modules }) => namesANative.test([source, ...Object.values(modules)].join()));
    let calls = 0;
    for (const { source, modules, options } of cases) {
      const host = { natives, moduleLoader: loaderFor(modules), requireManifest: false, ...options };
      calls += (await runWithinPlan(source, host)).length;
    }
    expect(calls).toBeGreaterThan(100);
  });
});
