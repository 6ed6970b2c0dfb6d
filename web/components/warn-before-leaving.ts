// Has the browser ask before it closes or reloads a tab that would lose something.

/** Until the function that it gives is called. */
export function warnBeforeLeaving(): () => void {
  const warn = (event: Event) => event.preventDefault();
  addEventListener("beforeunload", warn);
  return () => removeEventListener("beforeunload", warn);
}
