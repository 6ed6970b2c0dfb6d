// Times several ways of doing one thing, and checks every result. It uses nothing of Node's.

// V8 optimizes a WebAssembly function in the background once it is hot, and uses that code from its next call on.
export const WARM_UP_ROUNDS = 2;

async function timeOnce(label, way, expected) {
  const start = performance.now();
  let result;
  try {
    result = await way();
  } catch (error) {
    throw new Error(`${label}: ${error.message}`, { cause: error });
  }
  const ms = performance.now() - start;
  if (result !== expected) throw new Error(`${label}: expected ${expected}, but got ${JSON.stringify(result)}`);
  return ms;
}

export function summarize(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  const median = (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
  return { median, spread: (sorted.at(-1) - sorted[0]) / median };
}

/**
 * Gives `{ median, spread }` for each of the `ways`, which are functions by name. They take turns, and each round
 * starts with the next of them, so that a slow spell of the machine falls on all alike.
 */
export async function measure({ name, ways, expected }, { timed, warmUp = WARM_UP_ROUNDS }) {
  const runs = Object.entries(ways).map(([key, way]) => ({ key, way, times: [] }));
  for (let round = 0; round < warmUp + timed; round++) {
    for (let turn = 0; turn < runs.length; turn++) {
      const { key, way, times } = runs[(round + turn) % runs.length];
      const ms = await timeOnce(`${name}, ${key}`, way, expected);
      if (round >= warmUp) times.push(ms);
    }
  }
  return Object.fromEntries(runs.map(({ key, times }) => [key, summarize(times)]));
}
