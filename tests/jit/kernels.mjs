// Generates small, loop-heavy programs in either language, whose variables now and then hold a value of the wrong type.
// They are for the guards of compiled code, which the programs of tests/properties seldom fail.
import { Dice } from "../properties/dice.mjs";

const block = (head, lines) => [`${head} {`, ...lines.map((line) => `  ${line}`), "}"];
const suite = (head, lines) => [`${head}:`, ...lines.map((line) => `    ${line}`)];

const MYXO = {
  oddValues: ["live", "dead", "void", "-0", "1e308", "4503599627370496", "[]", "{}", '""', '"é"', "len", "g"],
  operators: ["+", "-", "*", "/", "%"],
  functions: ["abs", "floor", "sqrt"],
  declare: (name, value) => `seed ${name} = ${value}`,
  define: (name, parameters, lines) => block(`agent ${name}(${parameters})`, lines),
  give: (value) => `report ${value}`,
  when: (test, yes, no) => [...block(`when ${test}`, yes).slice(0, -1), ...block("} otherwise", no)],
  each: (name, items, lines) => block(`for each ${name} in ${items}`, lines),
  repeat: (test, lines) => block(`reinforce ${test}`, lines),
  guarded: (lines) => [...block("attempt", lines).slice(0, -1), ...block("} rescue e", ["emit e"])],
  lambda: (body) => `agent(p) { report ${body} }`,
  push: (value) => `push(xs, ${value})`,
  removals: ["pop(xs)", "shift(xs)"],
  print: (values) => `emit ${values}`,
  text: (value) => `"k{${value}}"`,
  manifest: ["needs spend(total 9)"],
  outer: [],
  own: (dice, value, set) => [
    ...block(`match ${dice.pick(["m", "xs", "a", "b", "[a, b]", "{ k: a }"])}`, [
      `{ k: ${dice.pick(["1", '"ab"', "[q]"])}, j: q2 } { ${set("q2")} }`,
      `[${dice.pick(["q", "q, _", "q, ...more"])}] { ${set("q")} }`,
      `{ ${dice.pick(["k", "z"])}: q } { ${set("q")} }`,
      `_ { ${set(value())} }`,
    ]),
    ...block(`reinforce ${dice.pick(["2", "0", "1.5"])} times`, [set(value())]),
  ],
};

const PYTHON = {
  oddValues: ["True", "False", "None", "-0.0", "1e308", "562949953421311", "()", "{}", '""', '"é"', "len", "(1, 2)"],
  operators: ["+", "-", "*", "/", "%", "//"],
  functions: ["abs", "int", "float"],
  declare: (name, value) => `${name} = ${value}`,
  define: (name, parameters, lines) => suite(`def ${name}(${parameters})`, lines),
  give: (value) => `return ${value}`,
  when: (test, yes, no) => [...suite(`if ${test}`, yes), ...suite("else", no)],
  each: (name, items, lines) => suite(`for ${name} in ${items}`, lines),
  repeat: (test, lines) => suite(`while ${test}`, lines),
  guarded: (lines) => [...suite("try", lines), ...suite("except Exception as e", ["print(e)"])],
  lambda: (body) => `(lambda p: ${body})`,
  push: (value) => `xs.append(${value})`,
  removals: ["xs.pop()", "xs.pop(0)"],
  print: (values) => `print(${values})`,
  text: (value) => `f"k{${value}}"`,
  manifest: [],
  outer: ["global top"],
  own: (dice, value) => [`a, b = ${dice.pick(["xs", "b, a", "(b, c)"])}`, `c ${dice.pick(["+=", "-="])} ${value()}`],
};

class Author {
  #loops = 0;

  constructor(seed, words) {
    this.dice = new Dice(seed);
    this.words = words;
    /** In percent. */
    this.oddness = this.dice.pick([0, 4, 12, 30]);
  }

  atom() {
    const { dice } = this;
    if (dice.percent(this.oddness)) return dice.pick([...this.words.oddValues, "s", "xs", "m", '"ab"', '"b"']);
    return dice.pick(["a", "b", "c", "a", "b", "c", "top", "0", "1", "2", "3", "7", "0.5", "-1"]);
  }

  key = () => this.dice.pick(["0", "1", "-1", '"k"', '"j"', "s", this.atom(), this.atom()]);

  value = (depth = 2) => {
    const { dice, words } = this;
    const inner = () => this.value(depth - 1);
    if (depth === 0) return this.atom();
    return dice.choose([
      [6, () => this.atom()],
      [12, () => `(${inner()} ${dice.pick(words.operators)} ${inner()})`],
      [1, () => `-(${inner()})`],
      [2, () => `${dice.pick(words.functions)}(${inner()})`],
      [2, () => `${dice.pick(["min", "max"])}(${dice.several(2, 3, inner).join(", ")})`],
      [2, () => `len(${dice.pick(["xs", "s", "m", `[${inner()}]`, words.text("a"), `s + ${words.text("b")}`])})`],
      [3, () => dice.pick([`xs[${dice.pick(["0", "1", "-1", this.atom()])}]`, 'm["k"]', `m[${this.key()}]`])],
      [2, () => `${dice.pick(["g", "h"])}(${inner()})`],
      [1, () => `(${inner()} ${dice.pick(["and", "or"])} ${inner()})`],
      [this.oddness > 0, () => dice.pick([`s[${this.atom()}]`, `${this.atom()}`, `{"k": ${inner()}, "j": b}`])],
    ]);
  };

  test() {
    const { dice } = this;
    const relation = dice.pick(["<", "<=", ">", ">=", "==", "!="]);
    const text = () => dice.pick(["s", "s[0]", "s[1]", '"ab"', '"a"', '"b"', '""', this.words.text("a")]);
    return dice.choose([
      [5, () => `${this.value(1)} ${relation} ${this.value(1)}`],
      [2, () => `${text()} ${relation} ${text()}`],
      [2, () => `${dice.pick(["", "not "])}${dice.pick(["xs", "m", "s", this.value(1)])}`],
    ]);
  }

  lines = (depth, inLoop) => this.dice.several(1, 3, () => this.statement(depth, inLoop)).flat();

  loop(depth) {
    const { dice, words } = this;
    const name = `i${this.#loops++}`;
    const body = [`${dice.pick(["a", "b", "c", "last"])} = ${name}`, ...this.lines(depth - 1, true)];
    if (dice.percent(30))
      return [words.declare(name, 0), ...words.repeat(`${name} < 3`, [`${name} = ${name} + 1`, ...body])];
    const items = ["range(3)", "range(1, 5)", `range(min(${this.atom()}, 4))`, "[a, b]", "slice_of(xs)", "s", "m"];
    return words.each(name, dice.pick(items.slice(0, this.oddness > 0 ? undefined : -2)), body);
  }

  statement(depth, inLoop) {
    const { dice, words, value } = this;
    const set = (to) => `${dice.pick(["a", "b", "c", "a", "b", "c", "top"])} = ${to}`;
    const update = () => `a = a ${dice.pick(words.operators)} ${this.atom()}`;
    return dice.choose([
      [8, () => [set(value())]],
      [3, () => words.guarded([set(value(1)), set(value(1)), words.print("a, b, c")])],
      [3, () => words.guarded([...dice.several(2, 4, update), words.print("a")])],
      [3, () => [`${dice.pick(["xs[0]", `xs[${this.atom()}]`, 'm["k"]', `m[${this.key()}]`])} = ${value()}`]],
      [2, () => [words.push(value()), ...(dice.percent(50) ? [set(dice.pick(words.removals))] : [])]],
      [1, () => [dice.pick([`spend(${value(1)})`, words.print("a, b"), `s = ${words.text("c")}`, "xs = [a, b, 1]"])]],
      [
        1,
        () =>
          [`h = ${words.lambda(dice.pick(["p + 1", "p * c", "xs[0]"]))}`].slice(0, dice.below(2)).concat("last = 0"),
      ],
      [1, () => words.own(dice, value, set)],
      [inLoop, () => words.when(this.test(), [dice.pick(["break", "continue"])], [set(value())])],
      [depth > 0 && 3, () => words.when(this.test(), this.lines(depth - 1, inLoop), this.lines(depth - 1, inLoop))],
      [depth > 0 && 3, () => this.loop(depth)],
      [depth > 0 && 3, () => words.guarded(this.lines(depth - 1, inLoop))],
    ]);
  }

  program() {
    const { dice, words } = this;
    const variables = { a: 1, b: 2.5, c: 3, last: 0, s: '"abc"', xs: "[4, 5, 6]", m: '{"k": 1, "j": 2}', h: "g" };
    const work = [
      ...Object.entries(variables).map(([name, value]) => words.declare(name, value)),
      ...words.each("turn", "range(3)", [...words.guarded(this.lines(2, true)), ...words.guarded(this.loop(2))]),
      words.print("a, b, c, last, s, xs, m, top"),
    ];
    const deep = words.when("n < 1", [words.give("n")], [words.give("1 + down(n - 1, seen)")]);
    return [
      ...words.manifest,
      words.declare("top", 2),
      ...words.define("down", "n, seen", deep),
      ...words.define("g", "p", [words.give(dice.pick(["p", "p + top", "p * 2", `p + down(${dice.below(70)}, [])`]))]),
      ...words.define("slice_of", "items", [words.give(words === MYXO ? "slice(items, 0, 4)" : "items[:4]")]),
      ...(dice.percent(70) ? [...words.define("work", "", [...words.outer, ...work]), "work()"] : work),
    ].join("\n");
  }
}

export const kernelFor = (seed, language) => new Author(seed, language === "python" ? PYTHON : MYXO).program();
