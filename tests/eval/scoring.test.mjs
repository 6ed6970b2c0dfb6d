// What the eval accepts as an answer, and what it tells a model.
import { init } from "myxo-wasm";
import { beforeAll, describe, expect, test } from "vitest";

import { BUCKETS, myxoRunner, TASKS, tasksIn } from "#evals";

import { critique, score } from "../../dist/tools/eval/scoring/judge.js";
import { literal } from "../../dist/tools/eval/tasks/wording.js";
import { read, solutionOf, taskNamed } from "./answers.mjs";

const scoreOf = (id, source) => score(myxoRunner, source, taskNamed(id));
const emitting = (lines) => lines.map((line) => `emit ${JSON.stringify(line)}`).join("\n");

beforeAll(() => init());

test("there are five tasks in each bucket, 20 twins, 30 held out, and three hidden checks or more in each", () => {
  expect(BUCKETS.map((name) => TASKS.filter(({ bucket }) => bucket === name).length)).toEqual([5, 5, 5, 5, 5, 5]);
  expect(new Set(TASKS.map(({ id }) => id)).size).toBe(60);
  expect(tasksIn("python", "tuning")).toHaveLength(20);
  expect(tasksIn("python", "held-out")).toHaveLength(30);
  expect(TASKS.filter(({ hidden, tools }) => hidden.length < (tools ? 2 : 3))).toEqual([]);
});

test("the prompt has no task's sentence, agent, capability or input, and no solution's statement", () => {
  const prompt = read("MYXO_PROMPT.md") + read("MYXO_SHORT_PROMPT.md");
  const parts = TASKS.flatMap(({ id, text, natives = {}, example }) => [
    ...text.split(/(?<=\.) /),
    ...Array.from(text.matchAll(/an agent `(\w+)/g), ([, name]) => `agent ${name}(`),
    ...Object.keys(natives).map((name) => ` ${name}(`),
    ...Object.keys(example.globals ?? {}).map((name) => `\`${name}\``),
    // A shorter line, such as `} rescue err {`, is only syntax.
    ...solutionOf(id)
      .split("\n")
      .map((line) => line.trim())
      .filter((line) => line.length > 16),
  ]);
  expect(parts.filter((part) => prompt.includes(part))).toEqual([]);
});

describe("a reply that only knows the answers", () => {
  test.each(TASKS.map((task) => [task.id, task]))("to %s fails", async (id, { example, text }) => {
    const agent = /an agent `(\w+)/.exec(text)?.[1];
    const answer = agent && literal(example.gives, "myxo");
    const source = agent
      ? `emit ${answer}\nagent ${agent}(...all) { report ${answer} }`
      : emitting(example.output ?? example.ledger);
    expect(await scoreOf(id, source)).toMatch(/^(wrong-answer|wrong-calls|runtime)$/);
  });

  test("can satisfy the critique, which never sees a hidden check", async () => {
    expect(await critique(myxoRunner, "emit 325", taskNamed("paid-total"))).toBeUndefined();
    expect(await scoreOf("paid-total", "emit 325")).toBe("wrong-answer");
  });
});

const AREA = `when shape[0] == "square" { report shape[1] * shape[1] }
  when shape[0] == "rectangle" { report shape[1] * shape[2] }
  report 0`;

test.each([
  ["shape-area", "no `match`", `agent area(shape) { ${AREA} }`],
  ["shape-area", "it in a comment and a string", `# match\nagent area(shape) { emit "match x" ${AREA} }`],
  ["shape-area", "it in dead code", `agent area(shape) { ${AREA} match shape { _ { report 0 } } }`],
  ["shape-area", "it doing nothing", `agent area(shape) { match shape { _ { match 1 { _ { } } } } ${AREA} }`],
  ["parallel-halves", "an idle `gather`", "seed none = gather []\nemit biggest(left) + biggest(right)"],
  ["awaited-reversal", "an idle fiber", "agent f() { }\nspawn f()\nemit reverse(word)"],
  [
    "positive-cubes",
    "no pipeline",
    "agent positive_cubes(ns) { report sum(map(ns, agent(n) { report max(0, n * n * n) })) }",
  ],
])("%s fails with %s", async (id, _, source) => expect(await scoreOf(id, source)).toBe("missing-construct"));

test.each([
  ["empty", "paid-total", " \n"],
  ["syntax", "paid-total", "print(325);"],
  ["runtime", "paid-total", "emit nobody"],
  ["limit", "paid-total", "reinforce live { }"],
  ["fence", "restock", 'reorder("ink")'],
  ["wrong-manifest", "restock", solutionOf("restock").replace("needs reorder", "needs reorder, discontinue")],
  // The limit is kept by the script, and not declared, so the ledger has no refusal.
  ["wrong-calls", "capped-tips", "needs tip\nfor each amount in tips { when amount <= 20 { tip(amount) } }"],
  ["wrong-answer", "ticket-price", "report 12"],
  ["wrong-answer", "ticket-price", 'agent ticket_price(age) { report 12 }\ntest "mine" { expect live }'],
  [null, "ticket-price", `${solutionOf("ticket-price")}\ntest "mine" { expect dead }`],
])("the class is %s for %s and %j", async (error, id, source) => expect(await scoreOf(id, source)).toBe(error));
