// What is measured of the task pool.
import { execute, init } from "myxo-wasm";

import { measure } from "../measure.mjs";
import { runMyxo } from "./engines.mjs";

const TURNS = 8_000_000;
const GATHERS = 1000;

const WORK = `agent work(state) {
  reinforce ${TURNS} times { state = (state * 75 + 74) % 65537 }
  report state
}`;

function work(state) {
  for (let turn = 0; turn < TURNS; turn++) state = (state * 75 + 74) % 65537;
  return state;
}

const WARM_GATHERS = `agent same(n) { report n }
seed total = 0
reinforce ${GATHERS} times { total = total + sum(gather [dispatch same(1), dispatch same(2)]) }
report total`;

const running = (source) => async () => (await runMyxo(source)).value;

/** Milliseconds until two workers have each been given a task. The pool must not have been used yet. */
export async function timeStart() {
  await init();
  const controller = new AbortController();
  const times = [];
  const onTask = ({ type, time }) => {
    if (type === "start" && times.push(time) === 2) controller.abort();
  };
  const source = "agent spin() { reinforce live { } }\ngather [dispatch spin(), dispatch spin()]";
  const { error } = await execute(source, { maxSteps: Infinity, signal: controller.signal, onTask });
  if (error.kind !== "cancelled") throw new Error(`two workers did not start: ${error.message}`);
  return times[1];
}

/** `{ median, spread }` of two tasks `inTurn` and `gathered`, and of one `warm` gather. */
export async function timeTasks(rounds) {
  const ways = {
    inTurn: running(`${WORK}\nreport work(1) + work(2)`),
    gathered: running(`${WORK}\nreport sum(gather [dispatch work(1), dispatch work(2)])`),
  };
  const pair = await measure({ name: "two tasks", ways, expected: work(1) + work(2) }, rounds);
  const trivial = { name: "trivial tasks", ways: { warm: running(WARM_GATHERS) }, expected: 3 * GATHERS };
  const { warm } = await measure(trivial, rounds);
  return { ...pair, warm: { ...warm, median: warm.median / GATHERS } };
}
