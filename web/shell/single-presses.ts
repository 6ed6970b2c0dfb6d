// Makes a double click, or a key that is held down, one press. A control often changes under the pointer once it is
// pressed, as Cancel does to Restart, and the second press would act on that.

const CONTROLS = "button, a, summary, label";

export function ignoreRepeatedPresses(): void {
  let pressed: Element | null = null;

  function swallow(event: Event): void {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  function onClick(event: MouseEvent): void {
    const control = event.target instanceof Element ? event.target.closest(CONTROLS) : null;
    if (event.detail <= 1) pressed = control;
    // Quick clicks on a link or a checkbox are meant, unless the first was on a button that has made way for it.
    else if (control && (control.matches("button") || pressed?.matches("button"))) swallow(event);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.repeat && event.key === "Enter" && event.target instanceof HTMLButtonElement) swallow(event);
  }

  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKeyDown, { capture: true });
}
