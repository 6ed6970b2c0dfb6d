// Turns one Markdown file into an Article. Links between the manual's files become the site's own addresses.
import { readFileSync } from "node:fs";
import path from "node:path";
import { Marked, type Token, type Tokens } from "marked";
import type { Article, Block, Section } from "../components/article.ts";
import { addressOf } from "../manual/address.ts";
import { escapeHtml, highlight } from "./highlight.ts";

export const REPOSITORY = path.resolve(import.meta.dirname, "../..");

/** A table with a cell longer than this is prose, and on a phone each of its rows becomes a small card. */
const LONGEST_FIGURE = 30;

/** Code such as `max-depth` or `--check`, which is not to be broken at a hyphen. */
const SHORT_WORD = /^[\w-]{1,20}$/;

export const readMarkdown = (file: string) => readFileSync(file, "utf8").replace(/^\uFEFF/, "");

/** The NAME in `#/manual/NAME`, if the file is one of the manual's. */
export function manualNameOf(file: string): string | undefined {
  const match = /^(?:docs\/([\w-]+)|(SECURITY))\.md$/.exec(path.relative(REPOSITORY, file));
  return (match?.[1] ?? match?.[2])?.toLowerCase();
}

/** Nothing, for a file of the repository that the site does not hold. */
function siteAddressOf(href: string, from: string): string | undefined {
  if (/^(?:https?:|#\/)/.test(href)) return href;
  const [relative, anchor] = href.split("#");
  const file = relative ? path.resolve(path.dirname(from), relative) : from;
  if (file === path.join(REPOSITORY, "MYXO_PROMPT.md")) return "#/manual";
  const name = manualNameOf(file);
  return name && addressOf(name, anchor);
}

function plainText(tokens: Token[]): string {
  const textOf = (token: Token) => ("text" in token ? String(token.text) : "");
  return tokens.map((token) => ("tokens" in token && token.tokens ? plainText(token.tokens) : textOf(token))).join("");
}

function rendererFor(file: string): Marked {
  return new Marked({
    renderer: {
      html: ({ text }) => (text.startsWith("<!--") ? "" : escapeHtml(text)),
      codespan: ({ text }) => `<code${SHORT_WORD.test(text) ? ' class="word"' : ""}>${escapeHtml(text)}</code>`,
      // The site holds none of the manual's pictures.
      image: ({ text }) => escapeHtml(text),
      link({ href, tokens }) {
        const [address, label] = [siteAddressOf(href, file), this.parser.parseInline(tokens)];
        if (href.startsWith("mailto:")) return label;
        if (address) return `<a href="${escapeHtml(address)}">${label}</a>`;
        const place = path.relative(REPOSITORY, path.resolve(path.dirname(file), href));
        return plainText(tokens).includes(place) ? label : `${label} (<code>${escapeHtml(place)}</code>)`;
      },
      table({ header, rows }) {
        const labels = header.map(({ tokens }) => escapeHtml(plainText(tokens)));
        const cell = ({ tokens, align, header }: Tokens.TableCell, column: number) => {
          const tag = header && tokens.length > 0 ? "th" : "td";
          const attributes = `data-label="${labels[column] ?? ""}"${align ? ` class="${align}"` : ""}`;
          return `<${tag} ${attributes}>${this.parser.parseInline(tokens)}</${tag}>`;
        };
        const row = (cells: Tokens.TableCell[]) => `<tr>${cells.map(cell).join("")}</tr>`;
        const isProse = rows.flat().some(({ tokens }) => plainText(tokens).length > LONGEST_FIGURE);
        const table = `<table class="table"><thead>${row(header)}</thead><tbody>${rows.map(row).join("")}</tbody></table>`;
        return `<div class="table-box${isProse ? " of-prose" : ""}" tabindex="0">${table}</div>`;
      },
      // One that is inside a list. The others become blocks of their own.
      code: ({ text }) => `<pre tabindex="0"><code>${escapeHtml(text)}</code></pre>`,
    },
  });
}

function uniqueAnchor(heading: string, earlier: Section[]): string {
  const anchor = heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
  let id = anchor;
  for (let repeat = 1; earlier.some((section) => section.id === id); repeat++) id = `${anchor}-${repeat}`;
  return id;
}

async function codeBlock({ text: source, lang = "" }: Tokens.Code): Promise<Block> {
  const [language = "", ...modes] = lang.split(/\s+/);
  return { kind: "code", html: await highlight(source, language), source, language, modes };
}

export async function articleOf(file: string): Promise<Article> {
  const marked = rendererFor(file);
  const sections: Section[] = [];
  for (const token of marked.lexer(readMarkdown(file))) {
    if (token.type === "heading") {
      const { depth, text, tokens } = token as Tokens.Heading;
      const heading = plainText(tokens);
      const headingHtml = await marked.parseInline(text);
      sections.push({ id: uniqueAnchor(heading, sections), depth, heading, headingHtml, blocks: [] });
    } else if (token.type !== "space") {
      const block: Block =
        token.type === "code" ? await codeBlock(token as Tokens.Code) : { kind: "prose", html: marked.parser([token]) };
      sections.at(-1)?.blocks.push(block);
    }
  }
  const [title, ...rest] = sections;
  if (title?.depth !== 1) throw new Error(`${file} must open with a title, such as "# Embedding"`);
  return [title, ...rest];
}
