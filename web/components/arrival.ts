// Scrolls and moves the focus once a page has drawn what its address names. The browser can't: it looks too early.
import { moveFocusTo } from "./focus";

/** How far each history entry was scrolled when it was left, for Back and Forward. */
const leftAt = new Map<string | undefined, number>();

// An older browser has no Navigation API, and goes back to the heading.
const history = "navigation" in window ? navigation : undefined;
history?.addEventListener("navigate", ({ navigationType }) => {
  // An entry that is replaced keeps its key: following a link to the address at hand does that.
  if (navigationType === "replace") leftAt.delete(history.currentEntry?.key);
  else leftAt.set(history.currentEntry?.key, scrollY);
});

export function arriveAt(heading: HTMLElement | null): void {
  const top = leftAt.get(history?.currentEntry?.key);
  if (top === undefined && heading?.matches(":not(h1)")) heading.scrollIntoView();
  else scrollTo(0, top ?? 0);
  moveFocusTo(heading);
}
