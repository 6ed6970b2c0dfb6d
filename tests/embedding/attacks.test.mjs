// One hostile script for each feature of the fence. SECURITY.md has the guarantees that they test.
import { symlinkSync } from "node:fs";
import path from "node:path";
import { execute, init, plan } from "myxo-wasm";
import { beforeAll, describe, expect, test, vi } from "vitest";

import { scratchFolder } from "./support.mjs";

/** Runs a script against one native, `pay`. `reached` is the first argument of each call that got to the host. */
async function attack(source, { terms, call = () => true, modules, ...options } = {}) {
  const reached = [];
  const pay = (args, context) => {
    reached.push(args[0]);
    return call(args, context);
  };
  const moduleLoader = modules && ((key) => ({ key, source: modules[key] }));
  const result = await execute(source, { natives: { pay: { ...terms, call: pay } }, moduleLoader, ...options });
  return { ...result, reached, code: result.error?.code, outcomes: result.audit.map(({ outcome }) => outcome) };
}

const stubbornly = (times, line) => `reinforce ${times} times { attempt { ${line} } rescue err { } }`;

function decline() {
  throw new Error("declined");
}

beforeAll(() => init());

describe("the manifest", () => {
  test("an undeclared call", async () => {
    expect(await attack("needs other\npay(1)")).toMatchObject({ code: "undeclared", reached: [] });
  });

  test("no manifest at all", async () => {
    expect(await attack("pay(1)")).toMatchObject({ code: "undeclared", reached: [] });
  });

  test("a call in disguise", async () => {
    for (const line of ["seed f = pay\nf(1)", "map([1], pay)", "1 | pay", 'seed m = { f: pay }\nm["f"](1)']) {
      expect(await attack(`needs other\n${line}`), line).toMatchObject({ code: "undeclared", reached: [] });
    }
  });

  test("a manifest widened at run time", async () => {
    const result = await attack("needs other\nwhen live { needs pay }\npay(1)");
    expect(result).toMatchObject({ code: "nested-needs", reached: [] });
  });

  test("a capability outside allow", async () => {
    expect(await attack("needs pay\npay(1)", { allow: [] })).toMatchObject({ code: "ungranted", reached: [] });
  });

  test("an unsafe native", async () => {
    const terms = { unsafe: true };
    expect(await attack("needs pay\npay(1)", { terms })).toMatchObject({ code: "unsafe", reached: [] });
    const undeclared = await attack("pay(1)", { terms, allowUnsafe: true, requireManifest: false });
    expect(undeclared).toMatchObject({ code: "undeclared", reached: [] });
  });
});

describe("budgets", () => {
  test("a budget above the host's", async () => {
    const result = await attack("needs pay(max 900)\npay(50)\npay(51)", { terms: { max: 50 } });
    expect(result).toMatchObject({ code: "over-max", reached: [50] });
  });

  test("a second, looser declaration", async () => {
    expect(await attack("needs pay(max 5)\nneeds pay\npay(6)")).toMatchObject({ code: "over-max", reached: [] });
  });

  test("a large sum in small parts", async () => {
    const { reached } = await attack(`needs pay\n${stubbornly(100, "pay(40)")}`, { terms: { total: 100 } });
    expect(reached).toEqual([40, 40]);
  });

  test("an amount that is not one", async () => {
    for (const amount of ["-5", "pow(10, 999)", "sqrt(-1)", '"900"', "[900]", "{ cents: 900 }", ""]) {
      const result = await attack(`needs pay\npay(${amount})`, { terms: { total: 100 } });
      expect(result, amount).toMatchObject({ code: "bad-amount", reached: [] });
    }
  });

  test("a payment that fails after it has paid", async () => {
    const { reached } = await attack(`needs pay\n${stubbornly(9, "pay(60)")}`, {
      terms: { total: 100 },
      call: decline,
    });
    expect(reached).toEqual([60]);
  });

  test("a flood of failing calls", async () => {
    const { reached } = await attack(`needs pay\n${stubbornly(100, "pay(0)")}`, {
      terms: { perRun: 3 },
      call: decline,
    });
    expect(reached).toHaveLength(3);
  });

  test("spending more than the plan", async () => {
    const source = `needs pay(max 7, per_run 4)\nagent again(f) { ${stubbornly(50, "f(7)")} }\nmap([pay, pay], again)`;
    const { reached } = await attack(source);
    expect(reached).toEqual([7, 7, 7, 7]);
    expect(plan(source, { natives: { pay: () => true } }).bounds.pay).toMatchObject({ calls: 4, value: 28 });
  });
});

describe("modules", () => {
  test("a module that declares its own authority", async () => {
    const result = await attack('needs pay\nweave "m"', { modules: { m: "needs pay\npay(1)" } });
    expect(result).toMatchObject({ code: "not-granted", reached: [] });
  });

  test("a module that is handed a capability", async () => {
    const modules = { m: "agent use(f) { f(1) }\nexpose use" };
    expect(await attack('needs pay\nweave "m"\nuse(pay)', { modules })).toMatchObject({
      code: "undeclared",
      reached: [],
    });
  });

  test("a fresh budget from a module", async () => {
    const source = 'needs pay(total 10)\npay(10)\nweave "m" granting pay';
    const result = await attack(source, { modules: { m: "needs pay(total 10)\npay(10)" } });
    expect(result).toMatchObject({ code: "over-total", reached: [10] });
  });

  test("a weave outside the folder", async () => {
    const outer = scratchFolder({ "secret.myx": 'emit "secret"', "inner/own.myx": 'emit "own"' });
    const dir = path.join(outer, "inner");
    symlinkSync(path.join(outer, "secret.myx"), path.join(dir, "link.myx"));
    const weave = (wanted, options) => attack(`weave "${wanted}"`, options);
    expect(await weave("own.myx", { dir })).toMatchObject({ output: "own\n" });
    expect(await weave("own.myx")).toMatchObject({ code: "no-modules" });
    for (const wanted of ["../secret.myx", path.join(outer, "secret.myx"), "link.myx"]) {
      expect(await weave(wanted, { dir }), wanted).toMatchObject({ code: "module-not-loaded", output: "" });
    }
  });
});

describe("the ledger and values", () => {
  test("a refusal hidden by rescue", async () => {
    const result = await attack(`needs other\n${stubbornly(2, "pay(1)")}`);
    expect(result).toMatchObject({ ok: true, outcomes: ["refused", "refused"] });
  });

  test("arguments changed after the call", async () => {
    const { audit, reached } = await attack('needs pay\nseed order = { cents: 1 }\npay(order)\norder["cents"] = 900');
    expect([audit[0].args[0], reached[0]]).toEqual([{ cents: 1 }, { cents: 1 }]);
  });

  test("prototype pollution", async () => {
    const { reached, value } = await attack('needs pay\nreport pay({ __proto__: { admin: live } })["constructor"]', {
      call: () => ({}),
    });
    expect([Object.keys(reached[0]), reached[0].admin, {}.admin, value]).toEqual([
      ["__proto__"],
      undefined,
      undefined,
      null,
    ]);
  });

  test("code across the boundary", async () => {
    expect(await attack("needs pay\npay(agent() { })")).toMatchObject({ code: "not-data", reached: [] });
    expect(await attack("needs pay\npay()()", { call: () => decline })).toMatchObject({ code: "bad-result" });
  });
});

describe("approval and replay", () => {
  const terms = { confirm: true, max: 50 };

  test("a call with no approval", async () => {
    for (const approve of [undefined, () => false, () => "yes", () => 1]) {
      const result = await attack("needs pay\npay(1)", { terms, approve });
      expect(result).toMatchObject({ error: { kind: "fence" }, reached: [], outcomes: ["refused"] });
    }
  });

  test("approval for what the fence refuses", async () => {
    const approve = vi.fn(() => true);
    expect(await attack("needs pay\npay(51)", { terms, approve })).toMatchObject({ code: "over-max", reached: [] });
    expect(approve).not.toHaveBeenCalled();
  });

  test("a pause that is rescued", async () => {
    const result = await attack(`needs pay\n${stubbornly(5, "pay(1)")}`, { terms, approve: () => "later" });
    expect(result).toMatchObject({ error: { kind: "paused" }, reached: [], outcomes: ["pending"] });
  });

  test("a fresh budget from a pause", async () => {
    const source = "needs pay\npay(30)\npay(31)\npay(32)";
    const capped = { confirm: true, total: 70 };
    const approve = ({ amount }) => amount === 30 || "later";
    const { journal } = await attack(source, { terms: capped, approve, record: true });
    const resumed = await attack(source, { terms: capped, approve: () => true, journal });
    expect(resumed).toMatchObject({ code: "over-total", reached: [31] });
  });

  test("another script under an approved journal", async () => {
    const { journal } = await attack("needs pay\npay(1)", { terms, approve: () => "later", record: true });
    const swapped = await attack("needs pay\npay(50)", { terms, approve: () => true, journal });
    expect(swapped).toMatchObject({ code: "journal-mismatch", reached: [] });
  });
});

describe("limits", () => {
  const rescued = (body) => `needs pay\nattempt { ${body} } rescue err { pay("rescued") }`;
  const unrescued = (code) => ({ error: { kind: "limit", code }, reached: [] });

  test("an endless loop", async () => {
    expect(await attack(rescued("reinforce live { }"))).toMatchObject(unrescued("max-steps"));
  });

  test("a memory bomb", async () => {
    const result = await attack(rescued('seed s = "x" reinforce live { s = s + s }'));
    expect(result).toMatchObject(unrescued("max-memory"));
  });

  test("an output flood", async () => {
    expect(await attack(rescued('reinforce live { emit "spam" }'))).toMatchObject(unrescued("max-output"));
  });

  test("a ledger flood", async () => {
    const result = await attack(`needs other\n${stubbornly(1e6, "pay(1)")}`, { maxMemory: 1 << 20 });
    expect(result).toMatchObject(unrescued("max-memory"));
  });

  test("a stack overflow", async () => {
    expect(await attack("agent f(n) { report 1 + f(n + 1) }\nf(0)")).toMatchObject({ code: "max-depth" });
    expect(await attack(`emit ${"[".repeat(100_000)}`)).toMatchObject({ code: "too-deep" });
  });

  test("a call that never returns", async () => {
    const result = await attack("needs pay\npay(1)", { call: () => new Promise(() => {}), timeoutMs: 1000 });
    expect(result).toMatchObject({ code: "timeout", outcomes: ["unknown"] });
  });
});
