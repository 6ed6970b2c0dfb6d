// Teaches a model Myxo, as a chat in which it has already answered each example. A small model follows that far better
// than a description. The system message is the same for every task, so a model's prefix cache is reused.
import { loadBinary } from "#platform";
import type { Message } from "../lc/types.js";
import { loadTools } from "../tools-binary.js";
import { nearest } from "./nearest.js";
import type { PromptSize } from "./write-types.js";

const EXAMPLES_IN_SHORT = 3;
const BUILTINS_IN_SHORT = 3;

/** The paths are from dist/wasm/ai. Bundlers find the files by this exact form. */
const FILES: Record<PromptSize, () => URL> = {
  full: () => new URL("../../../MYXO_PROMPT.md", import.meta.url),
  short: () => new URL("../../../MYXO_SHORT_PROMPT.md", import.meta.url),
};

const texts: Partial<Record<PromptSize, string>> = {};

export const lessonText = async (size: PromptSize): Promise<string> =>
  (texts[size] ??= new TextDecoder().decode(await loadBinary(FILES[size]())));

interface Example {
  task: string;
  answer: string;
}

/** Kinds of work need kinds of example, whatever words they share: calling capabilities, printing, or defining. */
const kindOf = (request: string): string =>
  request.includes("Capabilities:\n") ? "calls" : request.includes("Inputs:\n") ? "prints" : "defines";

/** The words of the request itself, and what its host's part shows of the kind of data. */
const gistOf = (request: string): string =>
  [request.replace(/^(Capabilities|Inputs):\n(.+\n)+/, ""), ...(request.match(/<key>| gives /g) ?? [])].join(" ");

/** The nearest comes last, where a model attends to it most. */
function examplesFor(request: string, examples: Example[]): Example[] {
  const ranked = nearest(gistOf(request), examples, ({ task }) => gistOf(task), examples.length);
  const isAlike = ({ task }: Example): boolean => kindOf(task) === kindOf(request);
  const chosen = new Set([
    ...ranked.filter(isAlike).slice(0, EXAMPLES_IN_SHORT - 1),
    ...examples.filter(isAlike).slice(0, 1),
    ...ranked,
    ...examples,
  ]);
  return [...chosen].slice(0, EXAMPLES_IN_SHORT).reverse();
}

async function builtinsFor(request: string): Promise<string> {
  const rows = (await loadTools()).builtinSummaries().trimEnd().split("\n");
  const chosen = nearest(gistOf(request), rows, (row) => row, BUILTINS_IN_SHORT);
  return chosen.length > 0 ? `\nBuiltins that may help: ${chosen.map((row) => row.split("\t")[0]).join(", ")}.\n` : "";
}

/** The messages that come before the request. With no request, those that come before every one. */
export async function lesson(size: PromptSize, request?: string): Promise<Message[]> {
  const [reference, rest] = (await lessonText(size)).split("\n## Examples\n");
  const all = Array.from(rest.matchAll(/\n([^]+?)\n\n(```myxo\n[^]*?\n```)\n/g), ([, task, answer]) => ({
    task,
    answer,
  }));
  const isTailored = size === "short" && request !== undefined;
  const examples = size === "full" ? all : examplesFor(request ?? "", all).slice(0, isTailored ? undefined : 0);
  return [
    { role: "system", content: reference + (isTailored ? await builtinsFor(request) : "") },
    ...examples.flatMap(({ task, answer }): Message[] => [
      { role: "user", content: task },
      { role: "assistant", content: answer },
    ]),
  ];
}
