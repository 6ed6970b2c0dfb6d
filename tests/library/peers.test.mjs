// The library against other implementations, on seeded input: JavaScript's dates and patterns, and csv-parse.
import { parse } from "csv-parse/sync";
import { init, run } from "myxo-wasm";
import { beforeAll, expect, test } from "vitest";

import { Dice } from "../properties/dice.mjs";

beforeAll(() => init());

const DAY_MS = 86_400_000;
const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

/** What the expression gives for each case `c`. */
const inMyxo = (expression, cases) =>
  run(`report map(cases, agent(c) { report ${expression} })`, { globals: { cases }, maxMemory: Infinity });

function expectAgreement(expression, cases, peer) {
  const found = inMyxo(expression, cases);
  const index = cases.findIndex((each, i) => JSON.stringify(found[i]) !== JSON.stringify(peer(each)));
  expect(found[index], JSON.stringify(cases[index])).toEqual(index < 0 ? undefined : peer(cases[index]));
}

test("100,000 dates agree with JavaScript's", () => {
  const dice = new Dice(1);
  const two = (number) => String(number).padStart(2, "0");
  const date = () => {
    const wall = new Date((dice.below(3_500_000) - 650_000) * DAY_MS + dice.below(DAY_MS)).toISOString();
    const offset = dice.percent(30) ? "Z" : `${dice.pick("+-")}${two(dice.below(15))}:${two(dice.below(4) * 15)}`;
    return wall.slice(0, dice.pick([10, 16, 19, 23])).replace(/T.*/, (time) => time + offset);
  };
  const cases = Array.from({ length: 100_000 }, () => ({ a: date(), b: date(), n: dice.below(2000) - 1000 }));
  const expression = `[to_date(c.a, "Z"), to_date(date_add(c.a, c.n), "Z"), to_date(date_add(c.a, c.n, "minutes"), "Z"),
    slice(date_add(c.a, c.n, "months"), 0, 10), days_between(c.a, c.b), weekday(c.a), values(date_parts(c.a))]`;
  expectAgreement(expression, cases, ({ a, b, n }) => {
    const ms = Date.parse(a);
    const wall = new Date(a.replace(/[+-]\d\d:\d\d$/, "Z"));
    const [year, month, day] = [wall.getUTCFullYear(), wall.getUTCMonth(), wall.getUTCDate()];
    const monthsLater = Math.min(Date.UTC(year, month + n, day), Date.UTC(year, month + n + 1, 0));
    const time = [wall.getUTCHours(), wall.getUTCMinutes(), wall.getUTCSeconds()];
    return [
      ...[ms, ms + n * DAY_MS, ms + n * 60_000].map((each) => new Date(each).toISOString()),
      new Date(monthsLater).toISOString().slice(0, 10),
      (Date.parse(b) - ms) / DAY_MS,
      WEEKDAYS[wall.getUTCDay()],
      [year, month + 1, day, ...time, wall.getUTCDay() || 7, ms],
    ];
  });
});

function anyTable(dice) {
  const cell = () =>
    dice.several(0, 4, () => dice.pick(["a", "é", "7", " ", ",", ";", "\t", '"', "\n", "\r\n"])).join("");
  const width = 2 + dice.below(3);
  return dice.several(1, 5, () => dice.several(width, width, (_, column) => (column === 0 ? "x" : "") + cell()));
}

test("5,000 CSV files are read as csv-parse reads them, however they were saved", () => {
  const dice = new Dice(2);
  const cases = Array.from({ length: 5000 }, () => {
    const [separator, lineEnd] = [dice.pick(",;\t"), dice.pick(["\n", "\r\n", "\r"])];
    const field = (text) => (/[",;\t\n]/.test(text) || dice.percent(20) ? `"${text.replaceAll('"', '""')}"` : text);
    const rows = anyTable(dice).map((row) => row.map(field).join(separator) + (dice.percent(10) ? lineEnd : ""));
    return { text: dice.pick(["", "\uFEFF"]) + rows.join(lineEnd) + dice.pick(["", lineEnd]), separator };
  });
  expectAgreement("from_csv(c.text, void, dead)", cases, ({ text, separator }) =>
    parse(text, { bom: true, delimiter: separator, skip_empty_lines: true }),
  );
});

test("csv-parse reads back what `to_csv` writes", () => {
  const dice = new Dice(3);
  const tables = Array.from({ length: 2000 }, () => anyTable(dice));
  const guarded = tables.map((rows) => rows.map((row) => row.map((cell) => cell.replace(/^[\t\r]/, "'$&"))));
  expect(inMyxo("to_csv(c)", tables).map((text) => parse(text))).toEqual(guarded);
});

// Engines differ on a repeated group that is empty or is skipped in its last round, so a repeated one has neither.
test("20,000 patterns match as JavaScript's do", () => {
  const dice = new Dice(4);
  const atom = () => dice.pick(["a", "b", "A", ".", "[ab]", "[^a]", "[0-9a]", "\\d", "\\w", "\\W", "\\s", " ", "\\."]);
  const count = () => dice.pick(["*", "+", "?", "{2}", "{1,2}", "{2,}"]) + dice.pick(["", "", "?"]);
  const term = (depth) =>
    dice.choose([
      [5, atom],
      [3, () => atom() + count()],
      [1, () => dice.pick(["^", "$", "\\b", "\\B"])],
      [1, () => `(${atom()}${atom()}${count()}|${atom()})${count()}`],
      [depth > 0 && 2, () => `(${dice.pick(["", "?:"])}${pattern(depth - 1)})`],
    ]);
  const pattern = (depth) => dice.several(1, 2, () => dice.several(1, 3, () => term(depth)).join("")).join("|");
  const cases = Array.from({ length: 20_000 }, () => {
    const [source, flags] = [pattern(2), dice.pick(["", "", "i", "m", "s"])];
    const text = dice.several(0, 12, () => dice.pick("aaabbA1 .\n")).join("");
    return { source, flags, text, pattern: (flags && `(?${flags})`) + source };
  });
  const expression = `[regex_find(c.text, c.pattern), regex_replace(c.text, c.pattern, "<$0>")]`;
  expectAgreement(expression, cases, ({ source, flags, text }) => [
    new RegExp(source, flags).exec(text)?.map((group) => group ?? null) ?? null,
    text.replace(new RegExp(source, `g${flags}`), "<$&>"),
  ]);
});
