// Reads GBNF, as strictly as llama.cpp does, into a tree for sampler.mjs and matcher.mjs.
// A node is { ranges, negated }, { rule }, { choices }, { parts } or { item, least, most }.

const TOKEN = /[ \t]*(::=|[a-zA-Z0-9-]+|"(?:\\.|[^"\\\n])*"|\[(?:\\.|[^\]\\\n])*\]|\{\d+(?:,\d*)?\}|[()|?*+\n])/gy;
const CHARACTER = String.raw`\\x[\da-fA-F]{2}|\\[tnr\\"[\]]|[^\\]`;
const ESCAPES = { t: "\t", n: "\n", r: "\r" };
const REPEATS = { "?": [0, 1], "*": [0, Infinity], "+": [1, Infinity] };

function pointOf(character) {
  if (!character.startsWith("\\")) return character.codePointAt(0);
  return character[1] === "x"
    ? parseInt(character.slice(2), 16)
    : (ESCAPES[character[1]] ?? character[1]).codePointAt(0);
}

/** The matches of `pattern`, which must cover all of `text`. */
function cut(text, pattern) {
  const matches = Array.from(text.matchAll(pattern));
  const end = matches.reduce((length, [whole]) => length + whole.length, 0);
  if (end < text.length) throw new Error(`This is not GBNF: ${text.slice(end, end + 40)}`);
  return matches;
}

function literal(body) {
  const points = cut(body, new RegExp(CHARACTER, "guy")).map(([character]) => pointOf(character));
  return { parts: points.map((point) => ({ ranges: [[point, point]], negated: false })) };
}

function characterClass(body) {
  const ranges = cut(body.replace(/^\^/, ""), new RegExp(`(${CHARACTER})(?:-(${CHARACTER}))?`, "guy"));
  return { ranges: ranges.map(([, first, last = first]) => [first, last].map(pointOf)), negated: body.startsWith("^") };
}

function repetition(token) {
  const [, least, most = least] = /^\{(\d+)(?:,(\d*))?\}$/.exec(token) ?? [];
  return least ? [Number(least), Number(most || Infinity)] : Object.hasOwn(REPEATS, token) && REPEATS[token];
}

export const admits = ({ ranges, negated }, point) =>
  ranges.some(([first, last]) => point >= first && point <= last) !== negated;

/** Gives the node of `root`. A reference holds its rule's node, so the result has cycles. */
export function parseGbnf(text) {
  const tokens = cut(text, TOKEN)
    .map(([, token]) => token)
    .reverse();
  const accept = (token) => tokens.at(-1) === token && tokens.pop();
  const references = [];
  let ruleName;

  function atom() {
    const token = tokens.pop();
    if (token.startsWith('"')) return literal(token.slice(1, -1));
    if (token.startsWith("[")) return characterClass(token.slice(1, -1));
    if (/^[\w-]/.test(token)) return references[references.push({ name: token }) - 1];
    const inner = token === "(" && alternatives();
    if (!inner || !accept(")")) throw new Error(`Unexpected ${token} in a rule`);
    return inner;
  }

  function alternatives() {
    const choices = [];
    do {
      while (accept("\n"));
      const parts = [];
      while (![undefined, "\n", "|", ")"].includes(tokens.at(-1))) {
        const item = atom();
        const bounds = repetition(tokens.at(-1));
        parts.push(bounds && tokens.pop() ? { item, least: bounds[0], most: bounds[1] } : item);
      }
      choices.push({ parts, ruleName });
    } while (accept("|"));
    return { choices };
  }

  const rules = new Map();
  while (tokens.length > 0) {
    if (accept("\n")) continue;
    ruleName = tokens.pop();
    if (rules.has(ruleName) || !accept("::=")) throw new Error(`${ruleName} does not begin a new rule`);
    rules.set(ruleName, alternatives());
  }
  for (const reference of references) {
    reference.rule = rules.get(reference.name);
    if (!reference.rule) throw new Error(`The rule ${reference.name} is not defined`);
  }
  return rules.get("root");
}
