// What it costs to get into and out of the sandbox, each beside a peer. A way does its work `count` times, checks each
// result, and gives how many were right.
import { compile, execute, init, run } from "myxo-wasm";
import { getQuickJS } from "quickjs-emscripten";

import { measure } from "../measure.mjs";

const PRICING_RULE = `seed rates = { standard: 0, silver: 5, gold: 12 }
seed subtotal = 0
seed weight = 0
for each line in order["lines"] {
  seed cost = line["price"] * line["count"]
  when line["count"] >= 10 { cost = cost - floor(cost / 10) }
  subtotal = subtotal + cost
  weight = weight + line["grams"] * line["count"]
}
seed discount = floor(subtotal * (rates[order["tier"]] or 0) / 100)
when order["coupon"] == "WELCOME" { discount = discount + 500 }
discount = min(discount, floor(subtotal / 2))
seed shipping = 495
when subtotal - discount >= 10000 {
  shipping = 0
} otherwise when weight > 2000 {
  shipping = 895
}
seed tax = round((subtotal - discount) * 0.2)
report subtotal - discount + shipping + tax`;

const ORDER = {
  tier: "gold",
  coupon: "WELCOME",
  lines: [
    { price: 1250, count: 2, grams: 300 },
    { price: 199, count: 12, grams: 150 },
  ],
};

function repeated(count, isRight) {
  return () => {
    let right = 0;
    for (let i = 0; i < count; i++) right += isRight();
    return right;
  };
}

const freshContexts = (quickJs, count) => ({ count, run: repeated(count, () => quickJs.evalCode("1 + 1") === 2) });

function oneLine(quickJs) {
  const count = 10_000;
  async function executeMany() {
    let right = 0;
    for (let i = 0; i < count; i++) right += (await execute("report 1 + 1")).value === 2;
    return right;
  }
  return { myxo: { count, run: executeMany }, peer: freshContexts(quickJs, 200) };
}

function pricingRule(quickJs) {
  const count = 10_000;
  const rule = compile(PRICING_RULE);
  return {
    myxo: { count, run: repeated(count, () => run(rule, { globals: { order: ORDER } }) === 5205) },
    peer: freshContexts(quickJs, 200),
  };
}

function nativeCall(quickJs) {
  const count = 50_000;
  const script = compile(`needs next\nseed n = 0\nreinforce ${count} times { n = next(n) }\nreport n`);
  async function inMyxo() {
    const { value, audit } = await execute(script, { natives: { next: ([n]) => n + 1 } });
    return Math.min(value, audit.length);
  }
  function inQuickJs() {
    const context = quickJs.newContext();
    const next = context.newFunction("next", (n) => context.newNumber(context.getNumber(n) + 1));
    next.consume(() => context.setProp(context.global, "next", next));
    const source = `(() => { let n = 0; for (let i = 0; i < ${count}; i++) n = next(n); return n; })()`;
    const value = context.unwrapResult(context.evalCode(source)).consume(context.getNumber);
    context.dispose();
    return value;
  }
  return { myxo: { count, run: inMyxo }, peer: { count, run: inQuickJs } };
}

function recordList() {
  const count = 5;
  const records = Array.from({ length: 10_000 }, (_, id) => ({
    id,
    name: `customer ${id}`,
    email: `customer.${id}@example.com`,
    balance: id * 1.25,
    active: id % 3 === 0,
    tags: ["retail", `region-${id % 7}`],
  }));
  const isWhole = (copy) => copy.length === records.length && copy.at(-1).email === records.at(-1).email;
  const script = compile("report records");
  return {
    myxo: { count, run: repeated(count, () => isWhole(run(script, { globals: { records } }))) },
    peer: { count, run: repeated(count, () => isWhole(JSON.parse(JSON.stringify(records)))) },
  };
}

const crossings = { oneLine, pricingRule, nativeCall, recordList };

/** `{ median, spread }` of one crossing, for `myxo` and its `peer`. */
export async function timeCrossing(name, rounds) {
  await init();
  const sides = Object.entries(crossings[name](await getQuickJS()));
  const ways = Object.fromEntries(sides.map(([side, { count, run }]) => [side, async () => (await run()) / count]));
  const times = await measure({ name, ways, expected: 1 }, rounds);
  for (const [side, { count }] of sides) times[side].median /= count;
  return times;
}
