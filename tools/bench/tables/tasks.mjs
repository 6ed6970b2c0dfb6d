// The task pool.
import { availableParallelism } from "node:os";

import { summarize } from "../measure.mjs";
import { formatMicroseconds, formatMs, printHeader, printRow } from "../table.mjs";

export async function reportTasks(host, { rounds }) {
  if (availableParallelism() < 2) return console.log("\nTasks are not measured: that takes two cores.");
  printHeader(host.title, "in turn ms", "gathered ms", "speed-up", "start ms", "warm µs", "warm / start");
  const starts = [];
  while (starts.length < rounds.timed) starts.push(await host.callFresh("timeStart"));
  const start = summarize(starts);
  const { inTurn, gathered, warm } = await host.callFresh("timeTasks", rounds);
  printRow(
    "tasks",
    formatMs(inTurn),
    formatMs(gathered),
    (inTurn.median / gathered.median).toFixed(2),
    formatMs(start),
    formatMicroseconds(warm),
    `1/${Math.round(start.median / warm.median)}`,
  );
}
