// Times one program on several engines, and checks every result. It uses nothing of Node's.

// V8 optimizes a WebAssembly function in the background once it is hot, and uses that code from its next call on.
export const WARM_UP_ROUNDS = 2;

export class ProgramFailure extends Error {}

async function timeOnce(program, engine) {
  const fail = (reason) => new ProgramFailure(`${program.name} on ${engine.name}: ${reason}`);
  const start = performance.now();
  let result;
  try {
    result = await engine.run(program.sources[engine.name]);
  } catch (error) {
    throw fail(error.message);
  }
  const ms = performance.now() - start;
  if (result !== program.expected) throw fail(`expected ${program.expected}, but got ${JSON.stringify(result)}`);
  return ms;
}

export function summarize(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  const median = (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
  return { median, spread: (sorted.at(-1) - sorted[0]) / median };
}

/**
 * Gives `{ median, spread }` by engine name. The engines take turns, and each round starts with the next of them,
 * so that a slow spell of the machine falls on all alike.
 */
export async function measure(program, engines, rounds) {
  const times = engines.map(() => []);
  for (let round = 0; round < WARM_UP_ROUNDS + rounds; round++) {
    for (let turn = 0; turn < engines.length; turn++) {
      const index = (round + turn) % engines.length;
      const ms = await timeOnce(program, engines[index]);
      if (round >= WARM_UP_ROUNDS) times[index].push(ms);
    }
  }
  return Object.fromEntries(engines.map(({ name }, index) => [name, summarize(times[index])]));
}
