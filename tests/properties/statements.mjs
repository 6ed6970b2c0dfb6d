// Generates statements, as lines of source. Every loop and every recursion ends by its construction.
import { expression, KEYS, operandsAt } from "./expressions.mjs";
import { DATA_TYPES, Place } from "./place.mjs";

const indented = (lines) => `{\n${lines.join("\n").replace(/^/gm, "  ")}\n}`;

/** `before` and `after` give the block's first and last lines. */
function block(place, { changes, names, before = [], after = () => [] } = {}) {
  const inside = place.inner({ blocks: place.blocks - 1, ...changes }, names);
  return indented([...before, ...place.dice.several(1, 3, () => statement(inside)), ...after(inside)]);
}

export function statement(place) {
  const { dice, blocks, loops, isPure, isInAgent, isInFiber, capabilities, callable, traits } = place;
  const nests = blocks > 0;
  const isMain = !isInAgent && nests;
  return dice.choose([
    [10, () => seeding(place, dice.pick(DATA_TYPES))],
    [16, () => change(place)],
    [!isPure && 8, () => `emit ${dice.several(1, 3, () => `${operandsAt(place).any}`).join(", ")}`],
    [nests && 6, () => choice(place)],
    [nests && loops > 0 && 9, () => loop(place)],
    [nests && 5, () => attempt(place)],
    [nests && callable.length > 0 && 4, () => agent(place, dice.pick(callable))],
    [capabilities.length > 0 && 6, () => rescued(capabilityCall(place))],
    [place.isInAttempt && 2, () => `when ${operandsAt(place).bool} { fail ${operandsAt(place).any} }`],
    [isInAgent && 2, () => `when ${operandsAt(place).bool} { report ${operandsAt(place).number} }`],
    [isInFiber && 5, () => "yield"],
    [isMain && 3, () => fibers(place)],
    [isMain && loops === 2 && 2, () => tasks(place)],
    [isMain && traits.isTimed === true && 2, () => routing(place)],
    [isMain && traits.readsMesh === true, () => "emit mesh()"],
  ]);
}

const rescued = (code) => `attempt { ${code} } rescue problem { emit problem["message"] }`;

export function seeding(place, type) {
  const value = expression(place, type);
  return `seed ${place.seed(type)}${place.dice.percent(15) ? `: ${type}` : ""} = ${value}`;
}

function change(place) {
  const { dice } = place;
  const type = dice.pick(DATA_TYPES);
  const name = place.name(type);
  if (!name) return seeding(place, type);
  const { number, list, mesh, key, small } = operandsAt(place);
  const changes = {
    number: [
      [6, () => `${name} = ${name} + ${number}`],
      [1, () => `seed [${name}, ...ys] = [${number}] + ${list}`],
      [1, () => `seed { x: ${name} } = merge({ x: 1 }, ${mesh})`],
    ],
    string: [[5, () => `when len(${name}) < 200 { ${name} = ${name} + ${dice.pick([small, '"é"', '"more "'])} }`]],
    list: [
      [4, () => `when len(${name}) < 9 { ${dice.pick(["push", "unshift"])}(${name}, ${number}) }`],
      [2, () => `${dice.pick(["pop", "shift"])}(${name})`],
      [3, () => `when ${name} { ${dice.pick([`${name}[-1] = ${number}`, `decay ${name}[0]`])} }`],
    ],
    mesh: [
      [5, () => `${name}[${dice.pick([key, small])}] = ${number}`],
      [1, () => `decay ${name}[${key}]`],
    ],
  };
  return dice.choose([
    ...changes[type],
    [4, () => `${name} = ${expression(place, type)}`],
    [
      dice.percent(30),
      () => `decay ${name}\n${rescued(`str(${name})`)}\nseed ${name} = ${expression(new Place(dice, {}), type)}`,
    ],
  ]);
}

function choice(place) {
  const { bool, any, list, mesh } = operandsAt(place);
  const arm = (pattern, ...names) => `${pattern} ${block(place, { names })}`;
  return place.dice.choose([
    [3, () => `when ${bool} ${block(place)}`],
    [2, () => `when ${bool} ${block(place)} otherwise when ${any} ${block(place)} otherwise ${block(place)}`],
    [1, () => `match ${list} ${indented([arm("[]"), arm("[1, _]"), arm("[a, ...ys]", "a", "ys")])}`],
    [1, () => `match (${mesh}) ${indented([arm(`{ ${place.dice.pick(KEYS)}: b }`, "b"), arm("box", "box")])}`],
  ]);
}

function loop(place) {
  const { list, string, mesh, small } = operandsAt(place);
  const body = (names, before) => block(place, { changes: { loops: place.loops - 1 }, names, before });
  // No other statement knows this name, so none can keep the loop from ending.
  const turn = `turn${place.blocks}${place.loops}${place.callable.length}`;
  return place.dice.choose([
    [2, () => `reinforce ${small} times ${body()}`],
    [3, () => `for each n in range(${small}) ${body(["n"])}`],
    [2, () => `for each b in ${list} ${body(["b"])}`],
    [1, () => `for each word in slice(${string}, 0, 4) ${body(["word"])}`],
    [1, () => `for each t in (${mesh}) ${body(["t"])}`],
    [2, () => `seed ${turn} = 0\nreinforce ${turn} < ${small} ${body([], [`${turn} = ${turn} + 1`])}`],
  ]);
}

function attempt(place) {
  const before = place.isPure ? [] : ['emit problem["message"], problem["line"], problem["value"]'];
  return `attempt ${block(place, { changes: { isInAttempt: true } })} rescue problem ${block(place, { before })}`;
}

function agentBody(place, type, changes, names = ["n"], before = []) {
  const callable = type === "branch" ? ["leaf"] : [];
  return block(place, {
    changes: {
      callable,
      blocks: Math.min(1, place.blocks - 1),
      loops: 1,
      isInAgent: true,
      isInFiber: false,
      ...changes,
    },
    names,
    before,
    after: (inside) => [`report ${expression(inside, "number")}`],
  });
}

export function agent(place, type) {
  const { dice } = place;
  const purity = dice.percent(65) ? { isPure: true, capabilities: [] } : {};
  const body = (names, before) => agentBody(place, type, purity, names, before);
  const { number } = operandsAt(place.inner({ callable: [] }));
  const declared = (rest) => `agent ${place.seed(type)}${rest}`;

  const stored = (value) => `${(dice.percent(50) && place.name(type)) || `seed ${place.seed(type)}`} = ${value}`;
  const recursion = "when n < 2 { report n }\nreport down(n - 1) + down(n - 2)";
  return dice.choose([
    [6, () => declared(`(n) ${body()}`)],
    [1, () => declared(`(n: number): number ${body()}`)],
    [1, () => declared(`(n, b = n + 1, ...ys) ${body(["n", "b", "ys"])}`)],
    [
      2,
      () => declared(`(n) ${body(["n"], [`agent down(n) ${indented([recursion])}`, "n = down(len(str(n)) % 5 + 2)"])}`),
    ],
    [2, () => stored(`agent(n) ${body()}`)],
    [2, () => stored(`agent(score) { report agent(n) ${body(["n", "score"], ["score = score + n"])} }(${number})`)],
  ]);
}

function capabilityCall(place) {
  const { dice } = place;
  const { number, small, any } = operandsAt(place);
  const name = place.slips() || dice.percent(5) ? dice.pick(["danger", "lookup"]) : dice.pick(place.capabilities);
  const amount = dice.pick([small, small, `${number} * 1`]);
  if (name === "refund") return `refund({ amount: ${amount} })`;
  return dice.choose([
    [5, () => `emit ${name}(${amount})`],
    [1, () => `${name}(${any})`],
    [1, () => `map([${amount}, ${amount}], ${name})`],
    [1, () => `seed alias = ${name}  alias(${amount})`],
  ]);
}

function fibers(place) {
  const { dice, traits } = place;
  const { list, small, agent: callee } = operandsAt(place);
  const fiber = (before) => `agent(n) ${agentBody(place, "branch", { isInFiber: true }, ["n"], before)}`;
  const waits = traits.isTimed ? [`emit select([pipe], ${dice.below(3)})`] : [];
  const lines = dice.choose([
    [3, () => [`seed walk = ${fiber()}`, `emit map([spawn walk(${small}), spawn walk(${small})], await)`]],
    [1, () => [`spawn ${fiber()}(${small})`, `emit await(spawn ${callee}(${small}))`]],
    [
      3,
      () => [
        `seed pipe = channel(${dice.pick(["", 1, 2])})`,
        `spawn agent(xs) { for each n in xs { give ${callee}(n) to pipe }  ${dice.percent(90) ? "close(pipe)" : ""} }(${list})`,
        `spawn ${fiber([...waits, "take got from pipe", "emit got"])}(1)`,
        "emit await(spawn sum(pipe))",
        "drain()",
      ],
    ],
  ]);
  return `attempt ${indented(lines)} rescue problem { emit problem["message"] }`;
}

/** Which of several failures comes first is a race, so only a task that is alone may fail. */
function tasks(place) {
  const { dice } = place;
  const { list, small } = operandsAt(place);
  const count = 1 + dice.below(3);
  const work = block(new Place(dice, {}, { blocks: 2, loops: 1, isInAttempt: true, isInAgent: true }), {
    names: ["n", "xs"],
    after: () => ["report [n, xs]"],
  });
  const guarded = `report str(agent() ${work}())`;
  const dispatches = Array.from({ length: count }, () => `dispatch work(${small}, ${list})`);
  return [
    `agent work(n, xs) ${indented([count === 1 ? guarded : rescued(guarded)])}`,
    rescued(`emit gather [${dispatches.join(", ")}]`),
  ].join("\n");
}

function routing(place) {
  const { list, agent: callee } = operandsAt(place);
  const name = `"router ${place.dice.below(1000)}"`;
  const workers = "[agent(chunk) { report map(chunk, str) }, agent(chunk) { report map(chunk, type) }]";
  return rescued(
    place.dice.percent(70)
      ? `emit map(${list}, route(${name}, [${callee}, agent(n) { fail "down" }, ${callee}])), flows(${name})`
      : `emit schedule(${name}, ${workers}, ${list})`,
  );
}
