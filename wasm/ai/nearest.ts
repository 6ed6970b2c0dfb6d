// Picks the few texts that are most like a request, by the words that they share. A rare word counts for more.

const COMMON = new Set("the and for with that its are has from this which them then one any all not".split(" "));

/** Roughly stemmed, so that "reports" meets "report". */
function termsOf(text: string): Set<string> {
  const words = (text.toLowerCase().match(/\p{L}{2,}/gu) ?? []).filter((word) => !COMMON.has(word));
  return new Set(words.map((word) => word.replace(/(?<=...)(ing|ed|es|e|s)$/, "")));
}

/** The nearest comes first. One that shares no word is left out. */
export function nearest<Item>(
  request: string,
  items: readonly Item[],
  textOf: (item: Item) => string,
  count: number,
): Item[] {
  const wanted = termsOf(request);
  const terms = items.map((item) => termsOf(textOf(item)));
  const rarity = (term: string): number => Math.log((items.length + 1) / terms.filter((each) => each.has(term)).length);
  const scored = items.map((item, i) => {
    const shared = [...terms[i]].filter((term) => wanted.has(term));
    return { item, score: shared.reduce((sum, term) => sum + rarity(term), 0) / Math.sqrt(terms[i].size) };
  });
  return scored
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, count)
    .map(({ item }) => item);
}
