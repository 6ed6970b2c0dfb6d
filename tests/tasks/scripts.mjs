// The scripts that the pool's tests run on every platform. It uses nothing of Node's, so that a page can import it.

/** More tasks than any pool has workers, the longest first, with output, a nested gather and a result of many parts. */
export const MIXED = `
agent count(n) {
  seed total = 0
  for each i in range(n * 2000) { total = total + i }
  emit "counted", n
  report total
}
agent nested(n) {
  agent double(m) { report 2 * m }
  report gather [dispatch double(n), dispatch double(n + 1)]
}
agent echo(value) { report value }
seed tasks = []
for each n in range(20) { push(tasks, dispatch count(20 - n)) }
seed totals = gather tasks
seed long = join(map(range(100000), agent(i) { report "é" + i }), "")
seed [pair, mesh, copy] = gather [dispatch nested(4), dispatch echo({"z": [1.5, void], "a": live}), dispatch echo(long)]
report [totals, pair, keys(mesh), mesh["z"], copy == long]
`;

const countdown = Array.from({ length: 20 }, (_, index) => 20 - index);

export const MIXED_OUTCOME = {
  value: [countdown.map((n) => (n * 2000 * (n * 2000 - 1)) / 2), [8, 10], ["z", "a"], [1.5, null], true],
  output: countdown.map((n) => `counted ${n}\n`).join(""),
};

export const PAIR = `agent square(n) { report n * n }
report gather [dispatch square(3), dispatch square(4)]`;

export const endless = (tasks) => `agent spin() { reinforce live { } }
gather [${Array(tasks).fill("dispatch spin()").join(", ")}]`;

export const FAILURE_BESIDE_ENDLESS = `agent spin() { reinforce live { } }
agent boom() { fail "boom" }
gather [dispatch boom(), dispatch spin()]`;

/** With these only a cancellation or a death can end an endless task. */
export const NO_LIMITS = { maxSteps: Infinity, timeoutMs: Infinity };

/** Runs a script with `run` or `execute`, and gives the same plain data for both. */
export async function outcomeOf(myxo, mode, source, options = {}) {
  const events = [];
  let output = "";
  const allOptions = {
    ...options,
    output: (text) => (output += text),
    onTask(event) {
      events.push(event);
      options.onTask?.(event);
    },
  };
  let value = null;
  let error = null;
  try {
    if (mode === "run") value = myxo.run(source, allOptions);
    else ({ value, error } = await myxo.execute(source, allOptions));
  } catch (thrown) {
    if (!(thrown instanceof myxo.MyxoError)) throw thrown;
    error = thrown;
  }
  return { value, output, events, error: error && { kind: error.kind, code: error.code, message: error.message } };
}

/** Starts endless tasks, and cancels the run once all have started, which they can do only side by side. */
export function cancelOnceStarted(myxo, mode, tasks) {
  const controller = new AbortController();
  let started = 0;
  const onTask = ({ type }) => {
    if (type === "start" && ++started === tasks) controller.abort();
  };
  return outcomeOf(myxo, mode, endless(tasks), { ...NO_LIMITS, signal: controller.signal, onTask });
}
