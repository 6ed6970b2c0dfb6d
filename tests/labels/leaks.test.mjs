// Scripts that try to get a secret to `post` or to the loader. Each works on a host with no labels, and is refused here.
import path from "node:path";
import { execute, init, OutcomeUnknown, plan, run } from "myxo-wasm";
import { openStore } from "myxo-wasm/store";
import { describe, expect, onTestFinished, test, vi } from "vitest";

import { scratchFolder } from "../embedding/support.mjs";
import { bankConfig, overStdio } from "../gateway/support.mjs";
import { hostWith, NEEDS } from "./host.mjs";

const MYXO = {
  directly: "post(read())",
  "inside other data": "post({ rows: [[read()]] })",
  "as a key": 'seed m = {}\nm["k{read()}"] = 1\npost(m)',
  encoded: "post(to_json(reverse(chars(str(read() * 3 + 1)))))",
  "by a branch": 'when read() == 7 { post("yes") }',
  "by the other branch": 'seed is = dead\nwhen read() != 7 { is = live }\nwhen not is { post("yes") }',
  "by a loop count": 'reinforce read() times { post("tick") }',
  "by an error": 'attempt { fail "{read()}" } rescue e { post(e["message"]) }',
  "by whether a step fails": 'attempt { emit 1 / (read() - 7) } rescue e { post("seven") }',
  "by a source's error": 'attempt { broken() } rescue e { post(e["message"]) }',
  "by a budget's remainder": 'pay(read())\nattempt { pay(100) } rescue e { post(e["message"]) }',
  "by a task": "agent twice(x) { report 2 * x }\npost(gather [dispatch twice(read())])",
  "by a fiber that began first":
    "seed c = channel()\nagent wait() { take s from c\npost(s) }\nagent get() { give read_slowly() to c }\nspawn wait()\nspawn get()\ndrain()",
  "by a module's path": 'when read() == 7 { weave "seven.myx" }',
  "by a module that was woven first": 'weave "m.myx" granting post\nsend(read())',
  "by a memoized agent": "seed s = read()\nagent f(x) { report x + s }\nreinforce 5 times { f(1) }\npost(f(1))",
  "by a router": 'seed out = route("out", [post])\nout(read())',
  "by a capability held earlier": "seed out = [post]\nseed s = read()\nout[0](s)",
  "by an echo": "post(mail(read()))",
  "sealed, directly": "post(fetch())",
  "sealed, inside other data": "post([{ a: fetch() }])",
  "sealed, revealed": "post(reveal(fetch()))",
  "sealed, revealed and tested": 'when reveal(fetch()) == 7 { post("yes") }',
  "sealed, by an echo": "post(mail(fetch()))",
  "sealed, by a revealed echo": "post(reveal(mail(mail(fetch()))))",
  "sealed, by another call's error": 'attempt { probe(fetch(), 7) } rescue e { post("seven") }',
};

const PYTHON = {
  "in an f-string": 'post(f"{read():b}")',
  "by a generator": "any(post(n) for n in range(read()))",
  "by `finally`": 'try: 1 / (read() - 7)\nexcept ZeroDivisionError: pass\nfinally: post("after")',
  "by a task": "import asyncio\nasync def a(): return await read_slowly()\npost(await asyncio.gather(a()))",
  "sealed, by a keyword": "post(text=fetch())",
  "sealed, revealed": "post(reveal(fetch()) + 1)",
};

const LEAKS = [
  ...Object.entries(MYXO).map(([name, body]) => [name, NEEDS + body, "myxo"]),
  ...Object.entries(PYTHON).map(([name, body]) => [`in Python, ${name}`, body, "python"]),
];

test.for(LEAKS)("a leak %s is refused", async ([, source, language]) => {
  const open = hostWith(7);
  await execute(source, {
    ...open.options,
    language,
    loaderAccepts: ["*"],
    policy: { post: { accepts: ["private"] } },
  });
  expect([...open.seen.posted, ...open.seen.woven.filter((name) => name !== "m.myx")]).not.toEqual([]);

  const { seen, options } = hostWith(7);
  const { error } = await execute(source, { ...options, language });
  expect(error.message).toContain('does not accept "private" data from call');
  expect([seen.posted, seen.woven.filter((name) => name !== "m.myx")]).toEqual([[], []]);
});

describe("a sealed value can't be looked into", () => {
  const opaque = async (source, language) => {
    const { error, output, labels } = await execute(source, { ...hostWith(4242).options, language });
    expect({ isRefused: /sealed/.test(error?.message), output, labels }).toEqual({ isRefused: true, output: "" });
    expect(JSON.stringify(error)).not.toContain("4242");
  };
  const myxo = [
    "emit s",
    'emit "{s}"',
    "str([s])",
    "to_json(s)",
    "s + 1",
    '"a" + s',
    "s[0]",
    "len(s)",
    "when s { }",
    "s == 1",
    '"a" == s',
    "same([s], [1])",
    "pay(s)",
    "filter([1], agent(x) { report s })",
    "all([s])",
    "count([1], agent(x) { report s })",
    'has(s, "a")',
    "match s { [x] { } _ { } }",
    "match s { { a: x } { } _ { } }",
    "agent f(x) { }\ngather [dispatch f(s)]",
  ];
  const python = [
    "print(s)",
    'f"{s}"',
    "repr([s])",
    "s + 1",
    "s[0]",
    "len(s)",
    "bool(s)",
    "s is None",
    "isinstance(s, str)",
    "s == 1",
    "{s}",
    "list(s)",
    "s()",
    "s.get(1)",
    "import json\njson.dumps(s)",
  ];
  test.for(myxo)("by %s", (body) => opaque(`${NEEDS}seed s = fetch()\n${body}`, "myxo"));
  test.for(python)("by %s, in Python", (body) => opaque(`s = fetch()\n${body}`, "python"));

  test("an error about its depth labels the run", async () => {
    const { seen, options } = hostWith({ key: [[[[1]]]] });
    const source = `${NEEDS}seed x = fetch()\nreinforce 998 times { x = [x] }\nattempt { mail(x) } rescue e { post(e["message"]) }`;
    expect([(await execute(source, options)).error.code, seen.posted]).toEqual(["unaccepted-label", []]);
  });
});

test("matching a sealed value against a call that is in doubt labels the run", async () => {
  const { seen, options } = hostWith(7);
  const save = {
    accepts: ["private"],
    idempotent: true,
    call: vi.fn().mockRejectedValueOnce(new OutcomeUnknown("lost")),
  };
  const source = "try: save(3)\nexcept RuntimeError: pass\nsave(fetch())\npost(1)";
  const { error } = await execute(source, { natives: { ...options.natives, save }, language: "python" });
  expect([error.code, seen.posted]).toEqual(["unaccepted-label", []]);
});

test("a run that ends at a limit has the labels of its sealed values", async () => {
  const given = { ...hostWith(7).options, language: "python", maxSteps: 3000 };
  expect(await execute("mail(fetch())\nwhile True: print(1)", given)).toMatchObject({ labels: ["private"] });
});

test("a journal's mismatch shows no sealed argument", async () => {
  const given = { ...hostWith("4242").options, language: "python", record: true };
  const { journal } = await execute("mail(fetch())", given);
  const { error } = await execute("mail(fetch())", { ...given, journal, policy: { mail: { perRun: 0 } } });
  expect([error.code, error.message.includes("4242")]).toEqual(["journal-mismatch", false]);
});

test("a labelled global labels the run, and a misspelt one is a TypeError", async () => {
  const given = { ...hostWith(7).options, globals: { card: "4242" }, globalLabels: { card: ["pci"] } };
  expect((await execute(`${NEEDS}mail(card)`, given)).error.message).toContain('"pci" data from the global `card`');
  expect(() => run(`${NEEDS}post(1)`, given)).toThrow(
    expect.objectContaining({ code: "unaccepted-label", labels: ["pci"] }),
  );
  await expect(execute("", { ...given, globalLabels: { crad: ["pci"] } })).rejects.toThrow("`globalLabels.crad`");
  await expect(execute("", { ...given, policy: { post: { accepts: "pci" } } })).rejects.toThrow(
    "`policy.post.accepts`",
  );
});

test("the result and the ledger have the labels, and a plan foresees them", async () => {
  const { options } = hostWith(7);
  const source = "needs fetch, mail, post\nseed s = fetch()\nmail(s)\npost(1)\nreport [s]";
  const { value, labels, audit } = await execute(source, options);
  expect([value, labels, audit.map((entry) => entry.labels)]).toEqual([
    [7],
    ["private"],
    [undefined, ["private"], undefined],
  ]);
  await init();
  const flows = plan(source, options).flows.map(({ label, from, to, outcome }) => `${label} ${from} ${to} ${outcome}`);
  expect(flows.sort()).toEqual([
    "private fetch fetch accepted",
    "private fetch mail accepted",
    "private fetch post refused",
    "private fetch the loader refused",
  ]);
});

test.for(["read()", "reveal(fetch())"])("a leak of %s across a pause is refused", async (reading) => {
  const { seen, options } = hostWith(7);
  const source = `${NEEDS}post("before")\nseed s = ${reading}\npay(1)\npost(s)`;
  const given = { ...options, policy: { pay: { confirm: true } } };
  const { journal } = await execute(source, { ...given, approve: () => "later" });
  const { error, audit } = await execute(source, {
    ...given,
    journal: JSON.parse(JSON.stringify(journal)),
    approve: () => true,
  });
  expect([error.code, seen.posted, audit[0].labels]).toEqual(["unaccepted-label", [["before"]], undefined]);
});

test("under `confirm` a person is told what would leave, even below the threshold", async () => {
  const { seen, options } = hostWith(7);
  const asked = [];
  const approve = (call) => asked.push(call) === 1;
  await execute(`${NEEDS}post(1)\npost(read())\npost(2)`, {
    ...options,
    approve,
    policy: { post: { confirm: { above: 50 } } },
  });
  expect(asked.map(({ leaving }) => leaving)).toEqual(Array(2).fill([{ label: "private", cap: "read", seq: 2 }]));
  expect(seen.posted).toEqual([[1], [7]]);
});

describe("across the runs of one account", () => {
  function storedHost() {
    const store = openStore(path.join(scratchFolder(), "store.db"));
    onTestFinished(() => store.close());
    const { seen, options } = hostWith(7);
    return { store, seen, options: { ...options, store, language: "python" } };
  }

  test("what one gave back can't be posted by the next, until a person clears it", async () => {
    const { store, seen, options } = storedHost();
    const { value, runId } = await execute("read()", options);
    expect((await execute(`post(${value})`, options)).error.message).toContain("in another run");
    await execute("post(0)", { ...options, account: "other" });
    store.clearLabels();
    await execute("post(1)", options);
    await store.resume(runId, options);
    await execute("post(2)", options);
    expect(seen.posted).toEqual([[0], [1]]);
  });

  test("a call that was approved earlier is asked about again, so choosing what to resume says nothing", async () => {
    const { store, seen, options } = storedHost();
    const { runId } = await execute('post("odd")', { ...options, policy: { post: { confirm: true } } });
    store.decide(store.waiting()[0].id, { approved: true });
    await execute("read()", options);
    await store.resume(runId, options);
    expect([seen.posted, store.waiting()]).toMatchObject([
      [],
      [{ call: { leaving: [{ label: "private", cap: "read" }] } }],
    ]);
  });

  test("a run that is under way can't watch the budget that a labelled one spends", async () => {
    const { seen, options } = storedHost();
    const given = { ...options, budgets: { pay: { total: 10, per: "day" } } };
    const wait = { accepts: ["*"], call: () => execute("pay(read())", given).then(() => null) };
    const source = 'wait()\ntry: pay(5)\nexcept PermissionError: post("over 5")';
    const { error } = await execute(source, { ...given, natives: { ...given.natives, wait } });
    expect([error.code, seen.posted]).toEqual(["unaccepted-label", []]);
  });

  test("in the gateway, a sealed value labels nothing, a read one labels the account, and a command clears it", async () => {
    const labels = ["private"];
    const policy = { "*": { confirm: false }, bank_balance: { labels, sealed: true }, bank_echo: { accepts: labels } };
    const config = bankConfig({ policy });
    const { python } = await overStdio(config.file);
    const paying = 'bank_pay(1, "a")';
    expect(await python(`bank_echo(bank_balance())\n${paying}`)).toMatchObject({ status: "done" });
    expect(await python("reveal(bank_balance())")).toMatchObject({ value: "100", labels });
    expect((await python(paying)).error).toContain("unaccepted-label");
    expect((await config.approvals()).stdout).toContain('has read "private" data from bank_balance');
    await config.approvals("--clear-labels");
    expect(await python(paying)).toMatchObject({ status: "done" });
  });
});
