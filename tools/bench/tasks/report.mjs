// Measures the task pool on each host, and prints a row for each.
import { availableParallelism } from "node:os";

import { ProgramFailure, summarize } from "../measure.mjs";
import { formatTime, headerOf, line } from "../table.mjs";

const TITLES = ["Tasks", "in turn ms", "gathered ms", "speed-up", "start ms", "warm µs", "warm / start"];

async function measureOn(host, rounds) {
  const { call, close } = await host.open();
  try {
    const starts = [];
    while (starts.length < rounds) starts.push(await call("timeStart"));
    return { start: summarize(starts), ...(await call("timeTasks", rounds)) };
  } catch (error) {
    throw new ProgramFailure(`tasks on ${host.name}: ${error.message}`, { cause: error });
  } finally {
    await close();
  }
}

export async function reportTasks(hosts, rounds) {
  if (availableParallelism() < 2) return console.log("Tasks are not measured: that takes two cores.");
  console.log(headerOf(TITLES));
  for (const host of hosts) {
    const { inTurn, gathered, start, warm } = await measureOn(host, rounds);
    console.log(
      line([
        host.name,
        formatTime(inTurn),
        formatTime(gathered),
        (inTurn.median / gathered.median).toFixed(2),
        formatTime(start),
        formatTime({ ...warm, median: 1000 * warm.median }),
        `1/${Math.round(start.median / warm.median)}`,
      ]),
    );
  }
}
