// The benchmark's command line: chooses tables, hosts, programs and engines.
import { availableParallelism, cpus } from "node:os";

import { Command, InvalidArgumentError, Option } from "commander";

import { engines, LIMITS } from "./hosted/engines.mjs";
import { hosts } from "./hosts.mjs";
import { WARM_UP_ROUNDS } from "./measure.mjs";
import { programs } from "./programs.mjs";
import { reportCrossings } from "./tables/crossings.mjs";
import { reportDownload } from "./tables/download.mjs";
import { reportGateway } from "./tables/gateway.mjs";
import { reportMemory } from "./tables/memory.mjs";
import { reportPrograms } from "./tables/programs.mjs";
import { reportPython } from "./tables/python.mjs";
import { reportScaling } from "./tables/scaling.mjs";
import { reportTasks } from "./tables/tasks.mjs";

const onEachHost = { programs: reportPrograms, crossings: reportCrossings, tasks: reportTasks };
const inNodeOnly = {
  python: reportPython,
  scaling: reportScaling,
  memory: reportMemory,
  download: reportDownload,
  gateway: reportGateway,
};

const countFrom = (least) => (text) => {
  if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number, ${least} or more.`);
};

function printConditions({ warmUp, timed }) {
  const limits = Object.entries(LIMITS).map(([name, value]) => `${name} ${value}`);
  console.log(`${availableParallelism()} cores of ${cpus()[0]?.model ?? process.arch}`);
  console.log(`Myxo's limits: ${limits.join(", ")}. The peers have none.`);
  console.log(`Rounds: ${warmUp} to warm up, ${timed} timed. A time is their median (and their range over it).`);
}

async function benchmark({ table, host: hostNames, program, engine, rounds: timed, warmUp }) {
  const choices = { program: [...new Set(program)], engine: [...new Set(engine)], rounds: { timed, warmUp } };
  const chosenOf = (tables) => Object.keys(tables).flatMap((name) => (table.includes(name) ? [tables[name]] : []));

  printConditions(choices.rounds);
  for (const name of chosenOf(onEachHost).length > 0 ? hostNames : []) {
    const host = await hosts[name]();
    try {
      for (const report of chosenOf(onEachHost)) await report(host, choices);
    } finally {
      await host.close();
    }
  }
  for (const report of chosenOf(inNodeOnly)) await report(choices);
}

const filter = (flags, description, byName) =>
  new Option(flags, description).choices(Object.keys(byName)).default(Object.keys(byName), "all");

const command = new Command("npm run bench --")
  .description("Measures Myxo beside Lua and QuickJS, and checks every result.")
  .addOption(filter("-t, --table <names...>", "the tables to print", { ...onEachHost, ...inNodeOnly }))
  .addOption(filter("--host <names...>", "where to measure the first three tables", hosts))
  .addOption(filter("-p, --program <names...>", "the programs to run", programs))
  .addOption(filter("-e, --engine <names...>", "the engines to run them on", engines))
  .option("-r, --rounds <count>", "how many timed runs each measurement gets", countFrom(1), 7)
  .option("-w, --warm-up <count>", "how many untimed runs come first", countFrom(0), WARM_UP_ROUNDS)
  .parse();

await benchmark(command.opts()).catch((error) => command.error(`error: ${error.message}`));
