// `seal` and `verify`: every change to a sealed ledger shows, and storing one changes nothing.
import { createHmac } from "node:crypto";
import { execute, seal, verify } from "myxo-wasm";
import { beforeAll, describe, expect, test } from "vitest";

const KEY = "a key for these tests";
const stored = (receipt) => JSON.parse(JSON.stringify(receipt));

async function ledgerOf(values) {
  const source = "needs echo\nfor each value in given { echo(value) }";
  const { audit, error } = await execute(source, { natives: { echo: ([value]) => value }, globals: { given: values } });
  expect(error).toBeNull();
  return audit;
}

let audit, receipt;

beforeAll(async () => {
  audit = await ledgerOf([0, { b: "é", a: [null] }, "last"]);
  receipt = await seal(audit, KEY);
});

function verifyAfter(change) {
  const copy = stored(receipt);
  change(copy);
  return verify(copy, KEY);
}

describe("gives the ledger back", () => {
  test("after JSON, and with its keys in another order", async () => {
    const reversed = JSON.parse(JSON.stringify(receipt), (_, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value,
    );
    expect(JSON.stringify(reversed)).not.toBe(JSON.stringify(receipt));
    expect(await verify(reversed, KEY)).toEqual({ ok: true, audit });
  });

  test("with the numbers that JSON lacks, and the data that looks like their encoding", async () => {
    const odd = await ledgerOf([
      NaN,
      -0,
      [Infinity, -Infinity],
      { $: "NaN", $$: 1, $a: 2 },
      JSON.parse('{"__proto__":1}'),
    ]);
    expect(odd[1].args[0]).toBe(-0);
    const verified = await verify(stored(await seal(odd, KEY)), KEY);
    expect(verified).toStrictEqual({ ok: true, audit: odd });
    expect(Object.keys(verified.audit[4].result)).toEqual(["__proto__"]);
  });

  test("with the deepest data that a script can send", async () => {
    const deep = await ledgerOf([JSON.parse("[".repeat(998) + "]".repeat(998))]);
    expect((await verify(stored(await seal(deep, KEY)), KEY)).ok).toBe(true);
  });

  test("when it is empty", async () => {
    expect(await verify(await seal([], KEY), KEY)).toEqual({ ok: true, audit: [] });
  });

  test("for the same key as bytes or a CryptoKey", async () => {
    const bytes = new TextEncoder().encode(KEY);
    const key = await crypto.subtle.importKey("raw", bytes, { name: "HMAC", hash: "SHA-256" }, false, ["verify"]);
    expect((await verify(receipt, bytes)).ok).toBe(true);
    expect((await verify(receipt, key)).ok).toBe(true);
  });
});

describe("shows", () => {
  test("an edit to any field of any entry", async () => {
    for (const [intact, entry] of audit.entries()) {
      for (const field of [...Object.keys(entry), "extra"]) {
        const result = await verifyAfter(({ links }) => (links[intact].entry[field] = "edited"));
        expect(result, field).toMatchObject({ ok: false, intact });
      }
    }
  });

  test.each([
    ["0 turned to -0", ({ links }) => (links[0].entry.args[0] = -0), 0],
    ["null turned to NaN", ({ links }) => (links[1].entry.args[0].a[0] = NaN), 1],
    ["a field removed", ({ links }) => delete links[2].entry.result, 2],
    ["the first entry removed", ({ links }) => links.shift(), 0],
    ["a middle entry removed", ({ links }) => links.splice(1, 1), 1],
    ["two entries swapped", ({ links }) => links.push(...links.splice(1, 1)), 1],
    ["an entry repeated", ({ links }) => links.push(links[2]), 3],
    ["a truncation", ({ links }) => links.pop(), 2],
    ["a truncation to nothing", ({ links }) => links.splice(0), 0],
    ["a truncation that ends on a link's own MAC", (it) => (it.links.pop(), (it.mac = it.links[1].mac)), 2],
    ["another version", (it) => (it.version = 2), 0],
    ["a MAC that is not one", ({ links }) => (links[1].mac = "zz"), 1],
    ["a link that is not one", ({ links }) => (links[1] = null), 1],
    ["a cycle", ({ links }) => (links[1].entry.args = [links]), 1],
  ])("%s", async (_, change, intact) => {
    expect(await verifyAfter(change)).toEqual({ ok: false, intact, reason: expect.any(String) });
  });

  test("another key", async () => {
    expect((await verify(receipt, "another")).reason).toContain("the key or subject");
  });

  test("the receipt of another subject", async () => {
    const monday = await seal([], KEY, { subject: "Monday" });
    expect((await verify(monday, KEY, { subject: "Monday" })).ok).toBe(true);
    expect((await verify(monday, KEY, { subject: "Tuesday" })).ok).toBe(false);
    expect((await verify(monday, KEY)).ok).toBe(false);
  });

  test.each([[null], ["text"], [[]], [{ version: 1 }]])("that %j is no receipt", async (given) => {
    expect((await verify(given, KEY)).reason).toContain("not a receipt");
  });
});

test("version 1 signs the bytes that the manual gives", async () => {
  const hmac = (text) => createHmac("sha256", KEY).update(text).digest("hex");
  const first = hmac('["myxo-receipt",1,"job","","entry",{"args":[{"$":"-0"},{"$$":"é"}],"seq":1}]');
  expect(await seal([{ seq: 1, args: [-0, { $: "é" }] }], KEY, { subject: "job" })).toEqual({
    version: 1,
    links: [{ entry: { seq: 1, args: [{ $: "-0" }, { $$: "é" }] }, mac: first }],
    mac: hmac(`["myxo-receipt",1,"job","${first}","end",1]`),
  });
});

test("the caller's own mistakes are TypeErrors", async () => {
  await expect(seal(audit, "")).rejects.toThrow("`key` must be");
  await expect(verify(receipt, undefined)).rejects.toThrow("`key` must be");
  await expect(seal({ audit }, KEY)).rejects.toThrow("`audit` must be");
  await expect(seal([{ args: [new Date()] }], KEY)).rejects.toThrow("only plain data");
  await expect(seal(audit, KEY, { label: "x" })).rejects.toThrow("Unknown option `label`");
});
