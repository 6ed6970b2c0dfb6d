// Teaches a model Myxo, as a chat in which it has already answered each example. A small model follows that far better
// than a description. The system message and the first examples are the same for every task, so a model's prefix cache is reused.
import fullPrompt from "#assets/files/full-prompt";
import pythonPrompt from "#assets/files/python-prompt";
import shortPrompt from "#assets/files/short-prompt";
import { loadBinary } from "#platform";
import type { Message } from "../models/types.js";
import { loadTools } from "../../engine/tools-binary.js";
import type { Language } from "../../types.js";
import type { PromptSize } from "./types.js";

const MOST_CUED_EXAMPLES = 2;
const PURE_EXAMPLES = 3;

/** Names of builtins that a task is likely to use in another sense. */
const EVERYDAY_WORDS = new Set(
  "sum words all any has find first last count type log map mesh close select route schedule flows money values keys lines shift strength same range".split(
    " ",
  ),
);

const FILES = { full: fullPrompt, short: shortPrompt, python: pythonPrompt };

const texts: Partial<Record<keyof typeof FILES, string>> = {};

export async function lessonText(size: PromptSize, language?: Language): Promise<string> {
  // A model knows Python already, so there is one text, of which a small model sees fewer examples.
  const name = language === "python" ? language : size;
  const file = FILES[name]();
  return (texts[name] ??= new TextDecoder().decode(file instanceof URL ? await loadBinary(file) : file));
}

interface Example {
  /** From a heading such as "### For: sum, total". An example with none is shown to every task that has capabilities. */
  cues: string[];
  task: string;
  answer: string;
}

const EXAMPLE = /\n(?:### For: (.*)\n\n)?([^]+?)\n\n(```(?:myxo|python)\n[^]*?\n```)\n/g;

/** In lower case, roughly stemmed so that "fails" meets "fail", and with a space at each end of each word. */
function termsOf(text: string): string {
  const words = text.toLowerCase().match(/<key>|[\p{L}_]+/gu) ?? [];
  return ` ${words.map((word) => word.replace(/(?<=...)(ing|ed|es|e|s)$/, "")).join(" ")} `;
}

/**
 * A small model copies the shape of the last example whether it fits or not, so one is shown only if the task has its
 * cues. A cue that fewer examples have counts for more.
 */
function rankedFor(task: string, examples: Example[]): Example[] {
  const terms = termsOf(task);
  const weightOf = (cue: string): number => cue.length / examples.filter(({ cues }) => cues.includes(cue)).length;
  const scoreOf = ({ cues }: Example): number =>
    cues.filter((cue) => terms.includes(termsOf(cue))).reduce((sum, cue) => sum + weightOf(cue), 0);
  return examples.filter((example) => scoreOf(example) > 0).sort((a, b) => scoreOf(b) - scoreOf(a));
}

/** The best comes last. A script with no capability to call is taught only by examples that have none. */
function examplesFor(task: string, all: Example[], hasCapabilities: boolean): Example[] {
  if (hasCapabilities) {
    return [
      ...all.filter(({ cues }) => cues.length === 0),
      ...rankedFor(task, all).slice(0, MOST_CUED_EXAMPLES).reverse(),
    ];
  }
  const pure = all.filter((example) => !example.task.includes("Capabilities:"));
  return [...new Set([...rankedFor(task, pure), ...pure])].slice(0, PURE_EXAMPLES).reverse();
}

/** The signatures of the builtins that a task names, unless the examples already show them. */
async function builtinsFor(task: string, shown: string): Promise<string[]> {
  const terms = termsOf(task);
  const isWanted = (name: string): boolean =>
    terms.includes(termsOf(name)) && !shown.includes(`${name}(`) && !EVERYDAY_WORDS.has(name);
  const signatures = (await loadTools()).builtinList().matchAll(/(\w+)\(.*?\)/g);
  return Array.from(signatures).flatMap(([signature, name]) => (isWanted(name) ? signature : []));
}

export interface Lesson {
  messages: Message[];
  /** To go before the request. */
  reminder: string;
}

export async function lesson(
  size: PromptSize,
  task: string,
  hasCapabilities: boolean,
  language?: Language,
): Promise<Lesson> {
  const [reference, rest] = (await lessonText(size, language)).split("\n## Examples\n");
  const all = Array.from(rest.matchAll(EXAMPLE), (parts) => ({
    cues: parts.at(1)?.split(", ") ?? [],
    task: parts[2],
    answer: parts[3],
  }));
  const examples = size === "full" ? all : examplesFor(task, all, hasCapabilities);
  const builtins =
    size === "short" && language !== "python"
      ? await builtinsFor(task, examples.map(({ answer }) => answer).join())
      : [];
  return {
    messages: [
      { role: "system", content: reference },
      ...examples.flatMap(({ task, answer }): Message[] => [
        { role: "user", content: task },
        { role: "assistant", content: answer },
      ]),
    ],
    reminder: builtins.length > 0 ? `Builtins: ${builtins.join(", ")}\n` : "",
  };
}
