// Makes random texts that a GBNF grammar admits. The same seed gives the same text.
import { admits, parseGbnf } from "./gbnf.mjs";

/** A negated class draws on these: all of ASCII, with more of what could end a token, and some awkward others. */
const CHARACTERS = [
  ...Array.from({ length: 128 }, (_, point) => String.fromCharCode(point)),
  ...'"\\{}#`\n\r'.repeat(8),
  ..."é\u0085\u00A0\u2028\uFEFF\uFFFD😀",
];

/** mulberry32. */
export function randomFrom(seed) {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let bits = Math.imul(seed ^ (seed >>> 15), seed | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

const childrenOf = (node) => node.choices ?? node.parts ?? (node.ranges ? [] : [node.rule ?? node.item]);

function nodesUnder(root) {
  const nodes = new Set([root]);
  for (const node of nodes) childrenOf(node).forEach((child) => nodes.add(child));
  return [...nodes];
}

/** Gives each node the length of its shortest text, which shows the quickest way to finish. */
function measure(nodes) {
  const shortestOf = (node) => {
    const lengths = childrenOf(node).map(({ shortest = Infinity }) => shortest);
    if (node.ranges) return 1;
    if (node.item) return node.least && node.least * lengths[0];
    return node.parts ? lengths.reduce((sum, length) => sum + length, 0) : Math.min(...lengths);
  };
  while (nodes.filter((node) => node.shortest !== (node.shortest = shortestOf(node))).length > 0);
}

function charactersOf(node) {
  if (node.negated) return CHARACTERS.filter((character) => admits(node, character.codePointAt(0)));
  return node.ranges.flatMap(([first, last]) =>
    Array.from({ length: last - first + 1 }, (_, offset) => String.fromCodePoint(first + offset)),
  );
}

/** `sample(seed, effort)` gives a text, and `untried()` names the rules with an alternative that no text has taken. */
export function samplerOf(gbnf) {
  const root = parseGbnf(gbnf);
  const nodes = nodesUnder(root);
  measure(nodes);
  const untried = new Set(nodes.flatMap((node) => node.choices ?? []));

  /** Each choice among several costs one of `effort`, which a part hands down to its own parts. At 0 it takes the shortest. */
  function sample(seed, effort = 12) {
    const random = randomFrom(seed);
    const pick = (items) => items[Math.floor(random() * items.length)];

    function countOf({ item, least, most }, left) {
      if (left <= 0) return least;
      // Limits are where faults are.
      if (item.ranges && most < Infinity && random() < 0.02) return most;
      let count = least;
      while (count < most && random() < 0.5) count++;
      return count;
    }

    function textOf(node, left) {
      if (node.ranges) return pick((node.characters ??= charactersOf(node)));
      if (node.rule) return textOf(node.rule, left);
      if (node.parts) return node.parts.reduce((text, part) => text + textOf(part, left), "");
      if (node.item) return Array.from({ length: countOf(node, left) }, () => textOf(node.item, left - 1)).join("");
      const choice = pick(left > 0 ? node.choices : node.choices.filter(({ shortest }) => shortest === node.shortest));
      untried.delete(choice);
      return textOf(choice, node.choices.length > 1 ? left - 1 : left);
    }

    return textOf(root, effort);
  }

  return { sample, untried: () => [...new Set(Array.from(untried, ({ ruleName }) => ruleName))] };
}
