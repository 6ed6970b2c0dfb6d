// The manual's pages, and every block of code in them, found by the Markdown parser that builds the site.
import { readdirSync, readFileSync } from "node:fs";
import { lexer, walkTokens } from "marked";

export const ROOT = new URL("../../", import.meta.url);

export const read = (path) => readFileSync(new URL(path, ROOT), "utf8").replaceAll("\r\n", "\n");

export const filesIn = (folder, pattern) =>
  readdirSync(new URL(folder, ROOT))
    .filter((name) => pattern.test(name))
    .map((name) => folder + name);

/** The language of the block that says what a block of this language prints. */
const PRINTED_AS = { myxo: "output", js: "text" };

export function tokensIn(text) {
  const tokens = [];
  walkTokens(lexer(text), (token) => void tokens.push(token));
  return tokens.filter(({ type }) => type !== "space");
}

/**
 * Each is `{ language, modes, source, title, printed }`. `modes` are the words after the language, and `title` names it in
 * a test. What it prints, if the very next block says so, is in `printed` and is no block of its own.
 */
function blocksIn(text) {
  const blocks = [];
  let last;
  for (const token of tokensIn(text)) {
    const [language, ...modes] = (token.lang ?? "").split(/\s+/);
    const source = `${token.text}\n`;
    if (token.type !== "code") {
      last = undefined;
    } else if (last && PRINTED_AS[last.language] === language) {
      last.printed = source;
      last = undefined;
    } else {
      last = { language, modes, source, title: `block ${blocks.length + 1}, ${source.split("\n")[0]}` };
      blocks.push(last);
    }
  }
  return blocks;
}

export const PAGES = ["README.md", "SECURITY.md", ...filesIn("docs/", /\.md$/), "web/landing/embedding.md"].map(
  (path) => {
    const text = read(path);
    return { path, text, blocks: blocksIn(text).map((block) => ({ ...block, path })) };
  },
);

export const BLOCKS = PAGES.flatMap(({ blocks }) => blocks);

export const isScript = ({ language }) => language === "myxo";
export const isNodeProgram = ({ language, modes }) => language === "js" && modes.length === 0;
export const isBrowserProgram = ({ language, modes }) => language === "js" && modes.join() === "browser";

/** The words of each line of a shell block, less comments. */
export function commandsIn({ source }) {
  const lines = source.split("\n").map((line) => line.replace(/(?:^|\s)#.*/, "").trim());
  return lines.filter(Boolean).map((line) => line.split(/\s+/));
}

const usesOnly = (block, programs) =>
  block.language === "sh" && commandsIn(block).every(([program]) => programs.includes(program));

export const isMyxoSession = (block) => usesOnly(block, ["cd", "myxo"]);
export const isNpmSession = (block) => usesOnly(block, ["npm"]);
