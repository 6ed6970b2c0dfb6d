// `npm run test:model`: in Chromium, a real instruction-tuned model must take a module from no file to Accepted, and
// write scripts on the Write page that leave the right ledger.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { loadavg } from "node:os";
import path from "node:path";

import { InvalidArgumentError, Option, program } from "commander";

import { announce, BuildError, root } from "../../tools/build/commands.mjs";
import { fetchModel, ModelUnavailable } from "../../tools/models/hub.mjs";
import { DOUBLE } from "../ai/double-module.mjs";
import { BUILT_SITE } from "../browser/site-server.mjs";

const EXAMPLES = path.join(root, "examples/lc/Synthesis");
/** What Automake and CTest take for a skipped test. */
const SKIPPED = 77;

/** Well within a small model's reach, which no example is. So a failure means that something here is broken. */
const ONE_LINE_TASK = {
  ...DOUBLE,
  "Double.lcspec": `module Double version "1" {
    description = "Write function double(n), which returns n multiplied by 2.";
    artifacts { file "double.js"; }
    evaluate "js-v1" { hard tests = Pass("js-tests-v1"); }
  }`,
  "Double.test.js": 'test("doubles", () => assert.deepEqual([double(5), double(-1.5)], [10, -3]));',
};

/** Each with the ledger that it must leave. */
const WRITE_TASKS = [
  [
    "Pay each invoice whose amount is under 100.",
    'invoices(); pay(40, "Hosting"); pay(15, "Domains"); pay(25, "Backups")',
  ],
  ["Pay each invoice whose amount is over 500.", 'invoices(); pay(900, "Gift cards")'],
];
/** The page samples with a random seed, so one unlucky reply proves nothing. */
const TRIES = 4;

function aCount(text) {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("It must be a whole number above 0.");
  return Number(text);
}

const options = program
  .name("npm run test:model --")
  .option(
    "--model <name>",
    "a GGUF file, or on Hugging Face OWNER/REPOSITORY/FILE.gguf or a SmolLM2 OWNER/REPOSITORY",
    "HuggingFaceTB/SmolLM2-360M-Instruct",
  )
  .addOption(new Option("--example <name>", "run this, not a one-line task").choices(readdirSync(EXAMPLES)))
  .addOption(
    new Option("--only <part>", "the flow, the Write page, or an example on the Flows page").choices([
      "flow",
      "write",
      "page",
    ]),
  )
  .addOption(new Option("--language <name>", "on the Write page").choices(["myxo", "python"]))
  .option("--site <folder>", "another build of the site, to compare its waits", BUILT_SITE)
  .option("--threads <count>", "for the model", aCount, 2)
  .option("--seed <number>", "of the first request", aCount, 1)
  .parse()
  .opts();

function findModel(name) {
  // npm runs a script from the package's root, wherever it was asked.
  const file = path.resolve(process.env.INIT_CWD ?? ".", name);
  return existsSync(file) ? file : fetchModel(name);
}

function filesOf(example) {
  const folder = path.join(EXAMPLES, example);
  return Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(path.join(folder, name), "utf8")]));
}

/** Prints a run as it goes, and times the replies. A reply's clock starts at its first token, after the prompt is read. */
class Progress {
  #firstTokenMs;
  #tokens = 0;
  #ms = 0;

  get tokensPerSecond() {
    return (1000 * this.#tokens) / this.#ms;
  }

  onEvent = (event) => {
    if (event.type === "text") this.#firstTokenMs ??= event.ms;
    if (event.type === "generated") this.#onReply(event);
    if (event.type !== "evaluated") return;
    for (const { status, name, message } of event.evidence.gates) console.log("%s", `${status} ${name}: ${message}`);
  };

  #onReply({ iteration, method, file, text, problem, usage, ms }) {
    const size = usage ? ` (${usage.promptTokens} tokens in, ${usage.completionTokens} out)` : "";
    console.log("%s", `\nIteration ${iteration}: ${method} ${file ?? "advice"}${size}\n${text}`);
    if (problem) console.log("%s", `Not used: ${problem}`);
    if (usage && this.#firstTokenMs !== undefined) {
      this.#tokens += usage.completionTokens - 1;
      this.#ms += ms - this.#firstTokenMs;
    }
    this.#firstTokenMs = undefined;
  }
}

async function runFlow(gguf, { example, threads, seed }) {
  const [module, files] = example ? [example, filesOf(example)] : ["Double", ONE_LINE_TASK];
  announce(`Running ${module} on ${path.basename(gguf)} in Chromium`);
  const { runInChromium } = await import("./in-chromium.mjs");
  const progress = new Progress();
  const run = { gguf, files, module, threads, seed, onEvent: progress.onEvent };
  const { outcome, reason, events } = await runInChromium(run);

  const last = events.at(-1) ?? { iteration: 0, ms: 0 };
  const speed = progress.tokensPerSecond ? `${progress.tokensPerSecond.toFixed(1)} tokens a second` : "no reply";
  console.log(`\n${outcome} in iteration ${last.iteration}, after ${Math.round(last.ms / 1000)} s`);
  console.log(`${speed}; threads: ${threads}; load average: ${loadavg()[0].toFixed(1)}`);
  if (outcome !== "Accepted") throw new BuildError(`FAILED: the run is ${outcome}${reason ? `: ${reason}` : "."}`);
}

async function leavesLedger(give, task, expected) {
  for (let tries = 0; tries < TRIES; tries++) {
    const { waitMs, script, ledger } = await give(task);
    const calls = ledger.map((entry) => entry.replace(/ done$/, "")).join("; ");
    console.log("%s", `\n${task}\nThe reply began after ${(waitMs / 1000).toFixed(1)} s.\n${script}\nLedger: ${calls}`);
    if (calls === expected) return true;
  }
  return false;
}

async function useWritePage(gguf, { site, threads, language }) {
  announce(`Giving tasks to ${path.basename(gguf)} on the Write page, with the network off`);
  const { onWritePage } = await import("./on-write-page.mjs");
  await onWritePage({ site, gguf, cores: threads, language }, async (give) => {
    for (const [task, expected] of WRITE_TASKS) {
      if (!(await leavesLedger(give, task, expected))) throw new BuildError(`FAILED: no script left ${expected}`);
    }
  });
}

async function useFlowsPage(gguf, { site, threads, example = "Clamp" }) {
  announce(`Running ${example} on ${path.basename(gguf)} on the Flows page, with the network off`);
  const { onFlowsPage } = await import("./on-flows-page.mjs");
  const { outcome, ms, standings, preview, applied } = await onFlowsPage({ site, gguf, cores: threads, example });
  console.log("%s", [...standings, `${outcome} after ${Math.round(ms / 1000)} s`, preview, applied].join("\n"));
  if (!applied) throw new BuildError(`FAILED: the run is ${outcome}.`);
}

async function main({ model, only, ...settings }) {
  const gguf = await findModel(model);
  if (only === "page") await useFlowsPage(gguf, settings);
  if ((only ?? "flow") === "flow") await runFlow(gguf, settings);
  if ((only ?? "write") === "write") await useWritePage(gguf, settings);
  console.log("PASSED");
}

try {
  await main(options);
} catch (error) {
  if (!(error instanceof BuildError)) throw error;
  const isSkipped = error instanceof ModelUnavailable;
  const rule = "!".repeat(80);
  const skipped = `${rule}\nSKIPPED: no real model was tested.\n${error.message}\nTo use a file of your own: npm run test:model -- --model FILE.gguf\n${rule}`;
  console.error(`\n${isSkipped ? skipped : error.message}`);
  process.exitCode = isSkipped ? SKIPPED : 1;
}
