// Gets a task's attempts out of a model: through `write`, or for the Pyodide control through a loop of the same shape.
import { codeBlock } from "../../wasm/ai/models/markdown.js";
import { findScript, type FoundScript } from "../../wasm/ai/write/script-in-reply.js";
import { grammarOf } from "../../wasm/ai/write/grammar.js";
import { hostOf } from "../../wasm/ai/write/host.js";
import { cutOff, problemOf } from "../../wasm/ai/write/judge.js";
import { lessonText } from "../../wasm/ai/write/lesson.js";
import { describeHost } from "../../wasm/ai/write/prompt.js";
import { nextTurn, type Tried } from "../../wasm/ai/write/repair.js";
import type { Problem, TestScript } from "../../wasm/ai/write/types.js";
import { write } from "../../wasm/ai/write/write.js";
import type { Message, Model } from "../../wasm/ai/models/types.js";
import { critique, type Runner } from "./scoring/judge.js";
import { optionsFor } from "./scoring/myxo-runner.js";
import type { Settings } from "./scoring/records.js";
import type { VisibleTask } from "./tasks/task.js";
import { setOf } from "./tasks/index.js";
import { requestFor } from "./tasks/wording.js";

export interface Commission {
  model: Model;
  settings: Settings;
  runner: Runner;
  signal: AbortSignal;
}

export interface Draft extends Tried {
  usage: { promptTokens: number; completionTokens: number };
}

export interface Author {
  /** What steers the model in every task. */
  instructions(settings: Settings): Promise<string>;
  /** The first try, and then any repairs. */
  attempt(task: VisibleTask, commission: Commission): Promise<Draft[]>;
}

/** On the Write page nobody knows the right calls, so a model is told nothing of how such a task went. */
const isHeldOut = (task: VisibleTask): boolean => setOf(task) === "held-out";

const fencedAuthor: Author = {
  instructions: async ({ language, grammar, isShort }) =>
    (await lessonText(isShort ? "short" : "full", language)) +
    (grammar ? await grammarOf(await hostOf({}), {}, true) : ""),

  async attempt(task, { model, settings, runner, signal }) {
    const { language, grammar, isShort, maxRepairs, maxTokens, temperature, seed } = settings;
    const tests: TestScript = async (source) => (await critique(runner, source, task, signal))?.message;
    const { attempts, source } = await write(requestFor(task, language), {
      ...optionsFor(task, task.example),
      ...{ model, language, grammar, maxRepairs, maxTokens, temperature, seed, signal },
      prompt: isShort ? "short" : "full",
      tests: isHeldOut(task) ? undefined : tests,
    });
    // The last draft is the one that is scored, so it must be the script that `write` chose.
    const chosen = attempts.findLast((attempt) => attempt.source === source);
    const isLast = chosen === attempts.at(-1);
    return isLast
      ? attempts
      : [...attempts, { source, problem: null, usage: { promptTokens: 0, completionTokens: 0 } }];
  },
};

const PYTHON_PROMPT =
  "You write scripts in Python 3, with its standard library only. " +
  "Answer a task with the whole script in one `python` code block, and nothing else.";

/** Shown before a task with capabilities. Without it a small model defines them itself, and makes up the inputs. */
const PYTHON_EXAMPLE: Message[] = [
  {
    role: "user",
    content: `Inputs:
- plants: [{ name: string, dry: bool, litres: number }]
Capabilities:
- water(name: string, litres: number)  // "Waters a plant."

Task: Water each plant that is dry.`,
  },
  {
    role: "assistant",
    content: codeBlock(
      'for plant in plants:\n    if plant["dry"]:\n        water(plant["name"], plant["litres"])',
      "python",
    ),
  },
];

async function pythonOpening(task: VisibleTask): Promise<{ opening: Message[]; request: string }> {
  const request = requestFor(task, "python");
  if (!isHeldOut(task)) return { opening: [{ role: "system", content: PYTHON_PROMPT }], request };
  const content = `${PYTHON_PROMPT} The inputs and capabilities that a task lists already exist. Use them, and never define them.`;
  const host = describeHost(await hostOf(optionsFor(task, task.example)), request);
  return { opening: [{ role: "system", content }, ...PYTHON_EXAMPLE], request: `${host}\n\nTask: ${request}` };
}

const controlAuthor: Author = {
  instructions: () => Promise.resolve(PYTHON_PROMPT),

  async attempt(task, { model, settings, runner, signal }) {
    const { maxRepairs, maxTokens, temperature, seed } = settings;
    const { opening, request } = await pythonOpening(task);
    const asking = { request, temperature, language: "python" };
    async function problemIn({ source, cutOffIn }: FoundScript): Promise<Problem | null> {
      if (cutOffIn) return cutOff(maxTokens, cutOffIn);
      const fault = await critique(runner, source, task, signal);
      if (!fault) return null;
      if (fault.error === "syntax" || fault.error === "empty") return problemOf(fault.error, [fault.message]);
      return isHeldOut(task) ? null : problemOf("test", [fault.message]);
    }

    const drafts: Draft[] = [];
    do {
      const turn = nextTurn(asking, drafts);
      const generation = await model.generate({
        ...turn,
        messages: [...opening, ...turn.messages],
        maxTokens,
        seed: (seed + drafts.length) >>> 0,
        signal,
      });
      const found = findScript(generation, "python");
      drafts.push({ source: found.source, problem: await problemIn(found), usage: generation.usage });
    } while (drafts.at(-1)?.problem && drafts.length <= maxRepairs);
    return drafts;
  },
};

export const authorFor = ({ language, isFenced }: Settings): Author =>
  language === "python" && !isFenced ? controlAuthor : fencedAuthor;
