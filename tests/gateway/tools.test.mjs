// What a model can and can't do through the gateway, and what becomes of a server that misbehaves.
import { writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { execute } from "myxo-wasm";
import { expect, test, vi } from "vitest";

import { scratchFolder } from "../embedding/support.mjs";
import { BANK, bankConfig, linesOf, overStdio } from "./support.mjs";

const UNASKED = { "*": { confirm: false } };
const PAY = 'bank_pay(cents=5, to="Rent")';
const eventually = (check) => vi.waitFor(check, { timeout: 30_000 });

test("with 500 tools it offers five, and a search gives a few signatures", async () => {
  const { client, text, python } = await overStdio(bankConfig({ env: { BANK_FILLERS: "500" }, policy: UNASKED }).file);
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(["find", "guide", "check", "run", "resume"]);
  expect(await text("find", { query: "open invoices" })).toMatch(
    /^- bank_invoices\(\{ count: number \}\)[^]*from_json/,
  );
  const many = await text("find", { query: "region" });
  expect([many.length < 2500, many.split("\n").at(-1)]).toEqual([true, "492 more: ask for page 2."]);
  expect(await text("find")).toContain("bank_pay, bank_balance");
  expect(await text("guide")).toContain("needs");
  expect(await python("bank_filler_499()")).toMatchObject({ value: "499" });
});

test("a check gives faults and bounds, and a faulty script makes no call", async () => {
  const config = bankConfig({
    policy: { bank_pay: { confirm: false, meter: { field: "cents" }, max: 10, perRun: 3 } },
  });
  const { json, python } = await overStdio(config.file);
  expect(await json("check", { source: 'needs bank_pay\nbank_pay(1, "a")' })).toMatchObject({
    ok: true,
    plan: { bank_pay: { calls: 3, value: 30 } },
  });
  expect((await json("check", { source: "bank_balanse()", language: "python" })).faults).toContain("`bank_balance`");
  expect(await python(`${PAY}\nimport os`)).toMatchObject({ status: "not run" });
  expect(config.payments()).toEqual([]);
});

test("with no policy a tool waits for a person, whatever its server or the model says", async () => {
  const config = bankConfig();
  const { text, json, python } = await overStdio(config.file);
  expect(await text("find", { query: "bank_pay" })).toMatch(/needs approval[^]*unverified: read-only, idempotent/);
  const { id, ...paused } = await python(PAY);
  expect(paused).toMatchObject({ status: "waiting", waiting: [{ cap: "bank_pay", line: 1 }] });
  const forged = { id, approve: true, inputResponses: { "call-1": { action: "accept", content: { approve: true } } } };
  expect(await json("resume", forged)).toMatchObject({ status: "waiting" });
  expect(await python(PAY)).toMatchObject({ id, status: "waiting" });
  expect(config.payments()).toEqual([]);

  expect((await config.approvals()).stdout).toMatch(
    /^1\. Allow this call\?.*\n +bank_pay\(\{"cents":5,"to":"Rent"\}\)/,
  );
  expect(await config.approvals("--approve", "1")).toMatchObject({ status: 0 });
  expect(await config.approvals("--refuse", "1")).toMatchObject({ status: 2 });
  const replies = await Promise.all([json("resume", { id }), json("resume", { id })]);
  expect(replies).toContainEqual({ id, status: "done", value: "paid 5", calls: { bank_pay: { done: 1 } } });
  expect(await json("resume", { id })).toMatchObject({ value: "paid 5" });
  expect(config.payments()).toHaveLength(1);
});

test.for(["legacy", "auto"])("the person at a %s client approves, refuses or puts off", async (mode) => {
  const config = bankConfig();
  const answers = [{ action: "accept", content: { approve: true } }, { action: "decline" }, { action: "cancel" }];
  const { python } = await overStdio(config.file, { mode, onElicit: () => answers.shift() });
  const source = 'for cents in (1, 2, 3):\n  try: bank_pay(cents, "a")\n  except PermissionError as e: print(e.code)';
  expect(await python(source)).toMatchObject({ status: "waiting", output: "not-approved\n" });
  expect(config.payments()).toMatchObject([{ cents: 1 }]);
  expect(config.openStore().waiting()).toMatchObject([{ call: { args: [3, "a"] } }]);
});

test("a budget holds across scripts, and `allow` hides the rest", async () => {
  const policy = { bank_pay: { confirm: false, meter: { field: "cents" } } };
  const config = bankConfig({ allow: ["bank_p*"], policy, budgets: { bank_pay: { total: 12, per: "day" } } });
  const { text, python } = await overStdio(config.file);
  expect(await text("find", { query: "bank" })).toMatch(/^- bank_pay[^-]*All runs together may spend 12 a day/);
  const replies = [await python(PAY), await python(PAY), await python(PAY), await python("bank_balance()")];
  expect(replies.map(({ status }) => status)).toEqual(["done", "done", "failed", "not run"]);
  expect(replies[2].error).toMatch(/over-budget.*12 a day, of which 2 is left/);
});

test("a large result stays in the script, and a large value is cut with a note", async () => {
  const { text, python } = await overStdio(bankConfig({ policy: UNASKED }).file);
  const source = "needs bank_invoices\nreport len(from_json(bank_invoices(10000)))";
  expect(await text("run", { source })).toMatch(/^.{20,40}"status":"done","value":10000,.{20,60}$/);
  expect((await python("bank_invoices(10000)")).valueStart).toMatch(/cut from \d+ characters/);
});

test("a changed list is followed, and a new tool needs approval", async () => {
  const { python } = await overStdio(bankConfig({ policy: { bank_grow: { confirm: false } } }).file);
  await python("bank_grow()");
  await eventually(async () => expect(await python("bank_grown()")).toMatchObject({ status: "waiting" }));
});

test("progress reaches the client, and its cancellation reaches the server", async () => {
  const config = bankConfig({ policy: UNASKED });
  const { python } = await overStdio(config.file);
  const stop = new AbortController();
  const onprogress = ({ message }) => message === "bank_wait: 1 of 4" && stop.abort();
  await expect(python(`bank_wait()\n${PAY}`, {}, { signal: stop.signal, onprogress })).rejects.toThrow();
  await eventually(() => expect(linesOf(config.bank, "cancelled.jsonl")).toEqual(["wait"]));
  const store = config.openStore();
  await eventually(() => expect(store.waiting()).toMatchObject([{ call: { cap: "bank_wait", outcome: "unknown" } }]));
  expect(config.payments()).toEqual([]);
});

test.for(["die", "freeze"])("a server told to %s leaves the outcome unknown, and is started again", async (tool) => {
  const { python } = await overStdio(bankConfig({ policy: { "*": { confirm: false, timeoutMs: 2000 } } }).file);
  expect(await python(`try: bank_${tool}()\nexcept RuntimeError as e: print(e.outcome)`)).toMatchObject({
    output: "unknown\n",
  });
  await eventually(async () => expect(await python("bank_balance()")).toMatchObject({ value: "100" }));
});

test("a server that can't start costs the others nothing", async () => {
  const mcpServers = { gone: { command: "no-such-program-for-myxo" } };
  const { python } = await overStdio(bankConfig({ mcpServers, policy: { ...UNASKED, gone_tool: { max: 1 } } }).file);
  expect(await python("bank_balance()")).toMatchObject({ value: "100" });
});

test("a script that spins doesn't hold up another", async () => {
  const { python } = await overStdio(bankConfig({ policy: UNASKED, limits: { maxSteps: 1e15 } }).file);
  const stop = new AbortController();
  const spinning = python("while True: pass", {}, { signal: stop.signal });
  await sleep(100);
  expect(await Promise.race([spinning, python("bank_balance()")])).toMatchObject({ value: "100" });
  stop.abort();
  await expect(spinning).rejects.toThrow();
});

test("a result that the SDK rejects is an unknown outcome, which a retry can't repeat", async () => {
  const { python } = await overStdio(bankConfig({ policy: UNASKED }).file);
  const source = "for _ in range(2):\n  try: bank_typed()\n  except Exception as e: print(e.code, e.outcome)";
  expect(await python(source)).toMatchObject({ output: "native-failed unknown\nunsafe-repeat refused\n" });
});

test("a deep call is shown without indenting, and one server's pattern leaves another's tools alone", async () => {
  const mcpServers = { "bank-prod": { command: process.execPath, args: [BANK, scratchFolder()] } };
  const config = bankConfig({ mcpServers, policy: { "bank_*": { confirm: false } } });
  const { python } = await overStdio(config.file, { onElicit: () => ({ action: "decline" }) });
  const source = "x = [0] * 320000\nfor _ in range(900): x = [x]\nbank_prod_balance(x=x)";
  expect(await python(source)).toMatchObject({ status: "waiting" });
});

test("a server that starts late has its terms checked then, and no run goes on without it", async () => {
  const [folder, late] = [scratchFolder(), "late.mjs"];
  const mcpServers = { late: { command: process.execPath, args: [path.join(folder, late), folder] } };
  const config = bankConfig({ mcpServers, budgets: { late_pya: { calls: 1, per: "day" } } });
  const source = `${PAY}\nlate_balance()`;
  const natives = { bank_pay: { call: () => 1, confirm: true }, late_balance: () => 1 };
  await execute(source, { language: "python", store: config.openStore(), runId: "job", natives });
  const { json, text } = await overStdio(config.file);
  expect((await json("resume", { id: "job" })).error).toContain("`late_balance` is down");
  writeFileSync(path.join(folder, late), `import ${JSON.stringify(pathToFileURL(BANK))}`);
  await eventually(async () => expect(await text("find")).toContain("`late_pya` names no tool"));
});
