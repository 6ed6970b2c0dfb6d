// Matches text against GBNF as llama.cpp does: a character at a time, with one stack for each way to read it so far.
import { admits, parseGbnf } from "./gbnf.mjs";

/** Equal stacks are one object, so a Set can tell them apart. */
function push(node, below) {
  if (!below.above.has(node)) below.above.set(node, { node, below, above: new Map() });
  return below.above.get(node);
}

const afterOne = (repeat) =>
  (repeat.afterOne ??=
    repeat.least === 0 && repeat.most === Infinity
      ? repeat
      : { item: repeat.item, least: Math.max(repeat.least - 1, 0), most: repeat.most - 1 });

/** Adds each stack that this one stands for, with a character class on top or nothing at all. Left recursion overflows. */
function expand(stack, stacks) {
  const { node, below } = stack;
  if (!node || node.ranges) return void stacks.add(stack);
  if (node.rule) return expand(push(node.rule, below), stacks);
  if (node.choices) return node.choices.forEach((choice) => expand(push(choice, below), stacks));
  if (node.parts)
    return expand(
      node.parts.reduceRight((rest, part) => push(part, rest), below),
      stacks,
    );
  if (node.least === 0) expand(below, stacks);
  expand(push(node.item, node.most > 1 ? push(afterOne(node), below) : below), stacks);
}

/**
 * Gives a function from text to `{ accepted, read, mostStacks }`. `read` is the part before the first character that
 * can't follow. `mostStacks` is what the worst character costs llama.cpp.
 */
export function matcherOf(gbnf) {
  const root = parseGbnf(gbnf);
  return (text) => {
    const bottom = { above: new Map() };
    let stacks = new Set();
    expand(push(root, bottom), stacks);
    let read = "";
    let mostStacks = 0;
    for (const character of text) {
      const next = new Set();
      const point = character.codePointAt(0);
      for (const { node, below } of stacks) if (node && admits(node, point)) expand(below, next);
      if (next.size === 0) break;
      stacks = next;
      read += character;
      mostStacks = Math.max(mostStacks, next.size);
    }
    return { accepted: read === text && stacks.has(bottom), read, mostStacks };
  };
}
