// Finds the sections of the manual that answer a query. The manual is small, so there is no index to build.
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

const FILLERS = new Set(
  "a an and are can do does for how i in is it me my of on or set should the to use what when where why with".split(
    " ",
  ),
);

/** What the manual says, by the stem of what a newcomer may type. */
const MANUAL_WORDS = new Map(
  Object.entries({
    spend: ["budget"],
    cap: ["ceiling"],
    quota: ["budget"],
    limit: ["ceiling", "budget"],
    permission: ["capabilit"],
    function: ["agent"],
    variable: ["pathway"],
    array: ["list"],
    dictionary: ["mesh"],
    import: ["weave"],
    print: ["emit"],
    exception: ["rescue"],
    audit: ["ledger"],
  }),
);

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

/** The words that matter, cut to stems that are also the start of their other forms. */
function stemsOf(query: string): string[] {
  const words = query.toLowerCase().match(/[\p{L}\p{N}_][\p{L}\p{N}_.-]*(?<![.-])/gu) ?? [query.trim()];
  const telling = words.filter((word) => !FILLERS.has(word));
  return (telling.length > 0 ? telling : words).map((word) => word.replace(/(?<=.{4})(?:ing|ed|es|s)$/, ""));
}

/** Best first, each with its text cut down to an excerpt. Only the sections that hold the most of the words are found. */
export function search(passages: Passage[], query: string): Passage[] {
  const stems = stemsOf(query);
  const weighed = passages.map((passage) => {
    const matches = stems.flatMap((stem) => {
      const forms = [stem, ...(MANUAL_WORDS.get(stem) ?? [])].filter((form) => weightOf(form, passage) > 0);
      return forms.length > 0 ? { forms, weight: Math.max(...forms.map((form) => weightOf(form, passage))) } : [];
    });
    return { passage, matches, score: matches.reduce((product, { weight }) => product * weight, 1) };
  });
  const most = Math.max(1, ...weighed.map(({ matches }) => matches.length));
  return weighed
    .filter(({ matches }) => matches.length === most)
    .sort((a, b) => b.score - a.score)
    .map(({ passage, matches }) => ({ ...passage, text: excerptAround(matches[0]?.forms[0] ?? "", passage.text) }));
}
