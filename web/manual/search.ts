// Finds the sections of the manual that hold every word of a query. The manual is small, so there is no index to build.
import chapters from "virtual:manual";
import type { Block } from "../components/article";
import { addressOf } from "./address";

export interface Passage {
  chapter: string;
  heading: string;
  href: string;
  text: string;
}

const EXCERPT = { before: 30, after: 80 };

function textOf(blocks: Block[]): string {
  const html = blocks.map(({ html }) => html.replaceAll(/<\/t[dh]>/g, " $&")).join(" ");
  return new DOMParser().parseFromString(html, "text/html").body.textContent.replaceAll(/\s+/g, " ");
}

export async function loadPassages(): Promise<Passage[]> {
  const passages = chapters.map(async ({ name, title, load }) =>
    (await load()).map(({ id, heading, blocks }) => ({
      chapter: title,
      heading,
      href: addressOf(name, id),
      text: textOf(blocks),
    })),
  );
  return (await Promise.all(passages)).flat();
}

/** 0 if the word is absent. A heading counts most, then a signature such as `sort(`, then each mention up to a few. */
function weightOf(word: string, { heading, text }: Passage): number {
  const lower = text.toLowerCase();
  const mentions = Math.min(lower.split(word).length - 1, 5);
  return (heading.toLowerCase().includes(word) ? 10 : 0) + (lower.includes(` ${word}(`) ? 4 : 0) + mentions;
}

function excerptAround(word: string, text: string): string {
  const at = Math.max(text.toLowerCase().indexOf(word), 0);
  const from = at > EXCERPT.before ? text.lastIndexOf(" ", at - EXCERPT.before) + 1 : 0;
  const to = at + EXCERPT.after;
  return `${from > 0 ? "…" : ""}${text.slice(from, to)}${to < text.length ? "…" : ""}`;
}

/** Best first, each with its text cut down to an excerpt. */
export function search(passages: Passage[], query: string): Passage[] {
  const words = query.toLowerCase().trim().split(/\s+/);
  return passages
    .map((passage) => ({ passage, score: words.reduce((product, word) => product * weightOf(word, passage), 1) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ passage }) => ({ ...passage, text: excerptAround(words[0] ?? "", passage.text) }));
}
