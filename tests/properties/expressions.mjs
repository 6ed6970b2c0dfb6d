// Generates an expression of a given type. Lists hold numbers, as meshes do, and none of them grows without bound.
import { DATA_TYPES } from "./place.mjs";

export const KEYS = ["x", "y", "size", "k3"];

const LITERALS = {
  number: (dice) => (dice.percent(85) ? dice.below(7) : dice.pick([0.5, 2.25, -3, 255, 2 ** 31, 2 ** 53, 1e-7, "-0"])),
  string: (dice) => `"${dice.pick(["", "spore", "a b", "x", "crème", "🍄 cap", "12", "a,b,c"])}"`,
  list: (dice) => `[${dice.several(1, 4, () => dice.below(9)).join(", ")}]`,
  mesh: (dice) => `{ ${dice.several(1, 3, () => `${dice.pick(KEYS)}: ${dice.below(9)}`).join(", ")} }`,
  bool: (dice) => dice.pick(["live", "dead"]),
};

export function expression(place, type) {
  const { dice } = place;
  if (place.slips()) return expression(place, dice.pick(DATA_TYPES));
  if (place.operators > 0 && dice.percent(type === "bool" ? 95 : 60)) {
    const inside = place.inner({ operators: place.operators - 1 });
    return dice.choose(FORMS[type](inside, operandsAt(inside)));
  }
  return (type !== "bool" && dice.percent(75) && place.name(type)) || String(LITERALS[type](dice));
}

/** Each is generated anew wherever a template uses it. */
export function operandsAt(place) {
  const operand = (make) => ({ toString: make });
  const typed = (type) => operand(() => expression(place, type));
  return {
    ...Object.fromEntries(Object.keys(LITERALS).map((type) => [type, typed(type)])),
    any: operand(() => expression(place, place.dice.pick([...DATA_TYPES, "bool"]))),
    key: operand(() => `"${place.dice.pick(KEYS)}"`),
    small: operand(() => String(1 + place.dice.below(5))),
    agent: operand(() => callee(place)),
  };
}

/** Takes a number and reports one. */
function callee(place) {
  const { dice, callable } = place;
  const named = callable.length > 0 && dice.percent(85) && place.name(dice.pick(callable));
  if (named) return named;
  if (dice.percent(30)) return dice.pick(["abs", "floor", "round"]);
  return `(agent(n) { report ${expression(place.inner({ isInAgent: true }, ["n"]), "number")} })`;
}

// `echo` is never given just any mesh: a JavaScript host moves keys such as "1" to the front, and the native one doesn't.
const FORMS = {
  number: ({ dice, isPure, capabilities, traits }, { number, string, list, mesh, bool, key, small, agent }) => [
    [12, () => `(${number} ${dice.pick(["+", "+", "-", "*"])} ${number})`],
    [4, () => `(${number} ${dice.pick(["%", "%", "/"])} ${small})`],
    [10, () => `${agent}(${dice.pick([small, number])})`],
    [1, () => `(${number} | ${agent})`],
    [1, () => `(-${number})`],
    [2, () => `${dice.pick(["min", "max"])}(${number}, ${number})`],
    [2, () => `${dice.pick(["abs", "floor", "ceil", "round"])}(${number})`],
    [1, () => `sqrt(abs(${number}))`],
    [3, () => `len(${dice.pick([string, list, mesh])})`],
    [2, () => `sum(${list})`],
    [2, () => `(${list} + [1])[${dice.pick([0, -1])}]`],
    [3, () => `(${mesh}[${key}] or 0)`],
    [1, () => `find(${string}, ${string})`],
    [2, () => `(${bool} and ${number} or ${number})`],
    [1, () => `reduce(${list}, 0, agent(a, b) { report a * 2 + b })`],
    [!isPure, () => `random(${small})`],
    [capabilities.includes("echo"), () => `echo(${number} * 1)`],
    [capabilities.includes("slow") && 3, () => `slow(${number}, ${dice.below(3)})`],
    [traits.readsMesh === true, () => `strength("${dice.pick(["a", "s", "f"])}")`],
  ],

  string: ({ dice }, { number, string, list, mesh, any, small }) => [
    [4, () => `slice(${string} + ${any}, -24)`],
    [4, () => `slice("<{${any}}|{${number}}>", 0, 30)`],
    [2, () => `${dice.pick(["upper", "lower", "trim", "reverse"])}(${string})`],
    [2, () => `(${string} + "é")[${dice.pick([0, -1])}]`],
    [1, () => `slice(repeat(${string}, ${small}), 1, 40)`],
    [1, () => `replace(${string}, "a", "ä")`],
    [1, () => `join(${dice.pick([list, `keys(${mesh})`, `split(${string}, ",")`])}, "-")`],
    [1, () => `type(${any})`],
  ],

  list: ({ dice }, { number, string, list, mesh, small, agent }) => [
    [4, () => `[${dice.several(0, 3, () => `${number}`).join(", ")}]`],
    [2, () => `range(${small})`],
    [2, () => `slice(${list} + ${list}, -6)`],
    [3, () => `${dice.pick(["map", "map", "filter"])}(${list}, ${agent})`],
    [1, () => `${dice.pick(["sort", "reverse"])}(${list})`],
    [1, () => `sort(${list}, agent(a, b) { report b - a })`],
    [1, () => `values(${mesh})`],
    [1, () => `map(slice(words(${string}), 0, 4), len)`],
  ],

  mesh: ({ dice, capabilities }, { number, mesh, key }) => [
    [4, () => `{ ${dice.several(0, 3, () => `${key}: ${number}`).join(", ")} }`],
    [1, () => `{ [${key}]: ${number}, [${dice.below(3)}]: 1 }`],
    [2, () => `merge(${mesh}, ${mesh})`],
    [1, () => `from_json(to_json({ x: len(${mesh}), y: 1.5 }))`],
    [capabilities.includes("echo"), () => `echo({ ${key}: len(${mesh}) })`],
  ],

  bool: ({ dice }, { number, string, list, mesh, bool, any, key }) => [
    [8, () => `(${number} ${dice.pick(["<", "<=", ">", ">=", "==", "!="])} ${number})`],
    [2, () => `(${string} ${dice.pick(["<", "==", "!="])} ${string})`],
    [2, () => `(${bool} ${dice.pick(["and", "or"])} ${bool})`],
    [1, () => `(not ${any})`],
    [1, () => `has(${mesh}, ${key})`],
    [1, () => `contains(${list}, ${number})`],
    [1, () => `same(${any}, ${any})`],
  ],
};
