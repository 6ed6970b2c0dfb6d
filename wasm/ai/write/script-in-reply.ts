// Chooses the script among the code blocks of a model's reply.
import { answerIn, type CodeBlock } from "../models/markdown.js";
import type { Language } from "../../types.js";
import type { Generation } from "../models/types.js";

const OPENING = "```myxo\n";
const CLOSING = "```";

const MARKS = { myxo: ["myxo", "myx"], python: ["python", "py", "python3"] };
/** These mark what a script prints or reads, or how to run it. */
const NOT_SCRIPTS = new Set(
  "text txt plain plaintext output console json yaml csv markdown md sh bash shell".split(" "),
);

export interface FoundScript {
  source: string;
  /** What the model was writing when it was stopped, unless the script was whole by then. */
  cutOffIn?: "reasoning" | "script";
}

const asFile = (text: string): string => (text.trim() === "" ? "" : `${text.replace(/^\n+/, "").trimEnd()}\n`);

function bestBlock(blocks: CodeBlock[], wanted: Language): CodeBlock | undefined {
  return (
    blocks.find(({ language }) => MARKS[wanted].includes(language)) ??
    blocks.find(({ language }) => !NOT_SCRIPTS.has(language)) ??
    blocks.at(0)
  );
}

export function findScript(
  { text: reply, truncated, reasoned = false }: Omit<Generation, "usage">,
  language: Language = "myxo",
): FoundScript {
  const { text, blocks, hasThought } = answerIn(reply);
  const block = bestBlock(blocks, language);
  const source = asFile(block?.code ?? text);
  if (!truncated || (block?.isClosed && !NOT_SCRIPTS.has(block.language))) return { source };
  return { source, cutOffIn: reasoned || hasThought ? "reasoning" : "script" };
}

/**
 * The code in a model's reply, after any thinking: its first `myxo` block, or else its first block of code, closed or
 * not, or else all of it.
 */
export const scriptIn = (reply: string): string => findScript({ text: reply, truncated: false }).source;

/** Under the grammar a reply is exactly one block, so a line of backticks inside it is part of a string. */
export function scriptUnderGrammar(generation: Omit<Generation, "usage">): FoundScript {
  const { text, truncated } = generation;
  if (truncated) return { cutOffIn: "script", ...findScript(generation) };
  const isWhole = text.startsWith(OPENING) && text.endsWith(CLOSING);
  return { source: isWhole ? asFile(text.slice(OPENING.length, -CLOSING.length)) : scriptIn(text) };
}
