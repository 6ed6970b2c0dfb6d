// Gets a task's attempts out of a model: through `write` for Myxo, and through a loop of the same shape for Python.
import { closesItsBlock, scriptIn } from "../ai/code-block.js";
import { grammarFor } from "../ai/grammar.js";
import { cutOff, problemOf } from "../ai/judge.js";
import { promptFor } from "../ai/prompt.js";
import { nextTurn, type Tried } from "../ai/repair.js";
import type { Problem } from "../ai/write-types.js";
import { write } from "../ai/write.js";
import type { Model } from "../lc/types.js";
import { critique, type Runner } from "./judge.js";
import { optionsFor } from "./myxo-runner.js";
import type { Settings } from "./records.js";
import type { Language, VisibleTask } from "./task.js";
import { requestFor } from "./wording.js";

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

const myxoAuthor: Author = {
  instructions: async ({ grammar }) => (await promptFor()) + (grammar ? await grammarFor() : ""),

  async attempt(task, { model, settings, runner, signal }) {
    const { grammar, maxRepairs, maxTokens, temperature, seed } = settings;
    const { attempts } = await write(requestFor(task, "myxo"), {
      ...optionsFor(task, task.example),
      ...{ model, grammar, maxRepairs, maxTokens, temperature, seed, signal },
      tests: async (source) => (await critique(runner, source, task, signal))?.message,
    });
    return attempts;
  },
};

const PYTHON_PROMPT =
  "You write scripts in Python 3, with its standard library only. " +
  "Answer a task with the whole script in one `python` code block, and nothing else.";

const pythonAuthor: Author = {
  instructions: () => Promise.resolve(PYTHON_PROMPT),

  async attempt(task, { model, settings, runner, signal }) {
    const { maxRepairs, maxTokens, temperature, seed } = settings;
    const asking = { request: requestFor(task, "python"), temperature, language: "python" };
    async function problemIn(source: string, isCutOff: boolean): Promise<Problem | null> {
      if (isCutOff) return cutOff(maxTokens);
      const fault = await critique(runner, source, task, signal);
      if (!fault) return null;
      return problemOf(fault.error === "syntax" || fault.error === "empty" ? fault.error : "test", [fault.message]);
    }

    const drafts: Draft[] = [];
    do {
      const turn = nextTurn(asking, drafts);
      const { text, truncated, usage } = await model.generate({
        ...turn,
        messages: [{ role: "system", content: PYTHON_PROMPT }, ...turn.messages],
        maxTokens,
        seed: (seed + drafts.length) >>> 0,
        signal,
      });
      const source = scriptIn(text);
      drafts.push({ source, problem: await problemIn(source, truncated && !closesItsBlock(text)), usage });
    } while (drafts.at(-1)?.problem && drafts.length <= maxRepairs);
    return drafts;
  },
};

export const AUTHORS: Record<Language, Author> = { myxo: myxoAuthor, python: pythonAuthor };
