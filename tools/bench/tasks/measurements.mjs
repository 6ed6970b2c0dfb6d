// What is measured of the task pool. It runs in Node and on a page, so it uses nothing of either.
import { execute, init } from "myxo-wasm";

import { measure } from "../measure.mjs";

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

async function run(source) {
  const { ok, value, error } = await execute(source);
  if (!ok) throw new Error(`line ${error.line}: ${error.message}`);
  return value;
}

function time(name, sources, expected, rounds) {
  const ways = Object.keys(sources).map((way) => ({ name: way, run }));
  return measure({ name, sources, expected }, ways, rounds);
}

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
  const sources = {
    inTurn: `${WORK}\nreport work(1) + work(2)`,
    gathered: `${WORK}\nreport sum(gather [dispatch work(1), dispatch work(2)])`,
  };
  const pair = await time("two tasks", sources, work(1) + work(2), rounds);
  const { warm } = await time("trivial tasks", { warm: WARM_GATHERS }, 3 * GATHERS, rounds);
  return { ...pair, warm: { ...warm, median: warm.median / GATHERS } };
}
