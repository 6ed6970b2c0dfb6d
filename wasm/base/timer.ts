// A timer for any delay: `setTimeout` fires at once for one over 2^31 ms, and may fire a little early.

export const LONGEST_DELAY = 2 ** 31 - 1;

/** Returns the function that stops it. */
export function startTimer(ms: number, fire: () => void): () => void {
  if (ms === Infinity) return () => undefined;
  const end = performance.now() + ms;
  const arm = (): ReturnType<typeof setTimeout> =>
    setTimeout(
      () => {
        if (performance.now() >= end) fire();
        else timer = arm();
      },
      Math.min(Math.max(end - performance.now(), 1), LONGEST_DELAY),
    );
  let timer = arm();
  return () => {
    clearTimeout(timer);
  };
}
