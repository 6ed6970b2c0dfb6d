// Moves the keyboard and a screen reader to new content, as following a link to a new document would.

export function moveFocusTo(element: HTMLElement | null): void {
  if (!element) return;
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

export function focusPage(): void {
  moveFocusTo(document.querySelector("main h1") ?? document.querySelector("main"));
}
