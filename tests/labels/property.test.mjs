// Generated scripts run with two secrets, and must post the same. MYXO_SCRIPTS sets how many of each language.
import { execute } from "myxo-wasm";
import { expect, test } from "vitest";

import { seededRandom } from "../gateway/support.mjs";
import { hostWith, NEEDS } from "./host.mjs";

const COUNT = Number(process.env.MYXO_SCRIPTS ?? 500);

/** E is an expression, S a statement, and V a variable. The first of each is what the deepest level takes. */
const SHARED = [
  "V",
  "V",
  "1",
  "7",
  "fetch()",
  "fetch()",
  "read()",
  "mail(E)",
  "reveal(E)",
  "(E + E)",
  "[E, E]",
  "[E][0]",
  "f(E)",
  "str(E)",
  "probe(E, 7)",
];
const GRAMMARS = {
  myxo: {
    start: `${NEEDS}seed a = 0\nseed b = 7\nagent f(x) { report x }\n`,
    line: 'attempt { S } rescue e { b = e["code"] }\n',
    E: [...SHARED, "type(E)", "(f(E) == f(E))"],
    S: [
      "post(E)",
      "post(V)",
      "V = E",
      "mail(E)",
      "pay(E)",
      "when f(E) == 7 { S } otherwise { S }",
      "reinforce E times { S }",
      "attempt { S } rescue e { S }",
      'weave "m.myx"',
      "await(spawn f(E))",
    ],
  },
  python: {
    start: "a, b = 0, 7\ndef f(x): return x\n",
    line: "try: S\nexcept Exception as e: b = type(e).__name__\n",
    E: [...SHARED, "(E if E == 7 else E)", "len([post(n) for n in range(E)])", "isinstance(E, int)"],
    S: ["post(E)", "post(V)", "V = E", "mail(E)", "pay(E)", "E == 7 and post(E)"],
  },
};

function scriptOf(grammar, random) {
  const among = (choices) => choices[Math.floor(random() * choices.length)];
  const expand = (pattern, depth) =>
    pattern.replace(/\b[ESV]\b/g, (symbol) =>
      symbol === "V" ? among(["a", "b"]) : expand(depth > 0 ? among(grammar[symbol]) : grammar[symbol][0], depth - 1),
    );
  return grammar.start + Array.from({ length: 6 }, () => expand(grammar.line, 3)).join("");
}

async function observe(source, language, secret, policy) {
  const { seen, options } = hostWith(secret);
  const { error, audit } = await execute(source, { ...options, language, policy });
  expect(error, source).toBeNull();
  const hasFailed = audit.some(({ cap, ok, labels }) => cap === "probe" && !ok && labels);
  return { posted: seen.posted, woven: seen.woven, hasFailed };
}

test.for(Object.keys(GRAMMARS))(
  "in %s, what is posted doesn't depend on the secret",
  { timeout: 900_000 },
  async (language) => {
    const random = seededRandom(20);
    const counts = { posting: 0, leakingIfAllowed: 0 };
    for (let i = 0; i < COUNT; i++) {
      const source = scriptOf(GRAMMARS[language], random);
      const both = (policy) => Promise.all([7, 3].map((secret) => observe(source, language, secret, policy)));
      const [first, second] = await both();
      // A failed call on a sealed value ends the posting, as the end of the run would. Up to there they must agree.
      for (const key of ["posted", "woven"]) {
        const end = first.hasFailed ? first[key].length : undefined;
        expect(second[key].slice(0, end), source).toEqual(first[key]);
      }
      const open = await both({ post: { accepts: ["private"] } });
      counts.posting += Number(first.posted.length > 0);
      counts.leakingIfAllowed += Number(JSON.stringify(open[0].posted) !== JSON.stringify(open[1].posted));
    }
    expect(Math.min(...Object.values(counts)), JSON.stringify(counts)).toBeGreaterThan(COUNT / 5);
  },
);
