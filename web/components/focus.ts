// Moves the keyboard and a screen reader to new content, as following a link to a new document would.

export function moveFocusTo(element: HTMLElement | null): void {
  if (!element) return;
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

export function pageHeading(): HTMLElement | null {
  return document.querySelector("main h1");
}
