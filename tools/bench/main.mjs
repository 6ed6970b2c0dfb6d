// The benchmark's command line: chooses programs and engines, and prints their timings.
import { readFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";

import { Command, InvalidArgumentError, Option } from "commander";

import { engines, LIMITS } from "./engines.mjs";
import { measure, ProgramFailure, WARM_UP_ROUNDS } from "./measure.mjs";
import { Table } from "./table.mjs";
import { hosts } from "./tasks/hosts.mjs";
import { reportTasks } from "./tasks/report.mjs";

const read = (file) => readFileSync(new URL(file, import.meta.url), "utf8");
const expectedResults = JSON.parse(read("expected.json"));

function loadProgram(name) {
  const sources = engines.map((engine) => [engine.name, read(`programs/${name}.${engine.extension}`)]);
  return { name, expected: expectedResults[name], sources: Object.fromEntries(sources) };
}

function parseRounds(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("It must be a whole number, 1 or more.");
  return Number(text);
}

function printConditions(rounds) {
  const limits = Object.entries(LIMITS).map(([name, value]) => `${name} ${value}`);
  console.log(`Node ${process.version} on ${availableParallelism()} cores of ${cpus()[0]?.model ?? process.arch}`);
  console.log(`Myxo's limits: ${limits.join(", ")}. The peers have none.`);
  console.log(
    `Rounds: ${WARM_UP_ROUNDS} to warm up, ${rounds} timed. A time is their median (and their range over it).\n`,
  );
}

async function reportPrograms(options) {
  const chosen = engines.filter(({ name }) => options.engine.includes(name));
  const loaded = await Promise.all(chosen.map(async ({ name, load }) => ({ name, run: await load() })));
  const table = new Table(chosen.map(({ name }) => name));

  console.log(table.header());
  const allTimings = [];
  for (const name of new Set(options.program)) {
    const timings = await measure(loadProgram(name), loaded, options.rounds);
    allTimings.push(timings);
    console.log(table.row(name, timings));
  }
  if (table.hasRatios) console.log(table.meanRow(allTimings));
}

/** Choosing from one table leaves the other out. */
async function benchmark(command) {
  const options = command.opts();
  const isChosen = (option) => command.getOptionValueSource(option) === "cli";
  const hasPrograms = isChosen("program") || isChosen("engine") || !isChosen("tasks");
  const hasTasks = isChosen("tasks") || !(isChosen("program") || isChosen("engine"));
  const chosenHosts = hosts.filter(({ name }) => options.tasks.includes(name));

  printConditions(options.rounds);
  if (hasPrograms) await reportPrograms(options);
  if (hasPrograms && hasTasks) console.log();
  if (hasTasks) await reportTasks(chosenHosts, options.rounds);
}

const filter = (flags, description, names) => new Option(flags, description).choices(names).default(names, "all");

const programNames = Object.keys(expectedResults);
const engineNames = engines.map(({ name }) => name);
const hostNames = hosts.map(({ name }) => name);
const command = new Command("npm run bench --")
  .description("Times the same programs in Myxo, Lua and QuickJS, and Myxo's task pool. Every result is checked.")
  .addOption(filter("-p, --program <names...>", "the programs to run", programNames))
  .addOption(filter("-e, --engine <names...>", "the engines to run them on", engineNames))
  .addOption(filter("-t, --tasks <hosts...>", "where to measure the task pool", hostNames))
  .option("-r, --rounds <count>", "how many timed runs each program gets on each engine", parseRounds, 7)
  .parse();

try {
  await benchmark(command);
} catch (error) {
  if (!(error instanceof ProgramFailure)) throw error;
  command.error(`error: ${error.message}`);
}
