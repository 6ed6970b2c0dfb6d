// Reads a model's reply as Markdown: sets its thinking aside, and finds its fenced code. `write` and LC both use this.
import MarkdownIt, { type Token } from "markdown-it";

export interface CodeBlock {
  /** The first word after the opening fence, in lower case. */
  language: string;
  code: string;
  isClosed: boolean;
  /** The block's lines, fences included, from 0. `end` is the first line after it. */
  start: number;
  end: number;
}

export interface Answer {
  /** The reply after its thinking, trimmed, with LF line ends. */
  text: string;
  blocks: CodeBlock[];
  /** Whether the reply had thinking in front. */
  hasThought: boolean;
}

// HTML is off, as it is by default, so a tag such as <answer> can't swallow the block after it. The reading of
// block quotes is quadratic, so `answerIn` takes their marks off instead.
const markdown = new MarkdownIt({ maxNesting: 12 }).disable(["table", "reference", "lheading", "blockquote"]);

const THOUGHT_START = /^\s*(?:<(think|thinking|analysis|reasoning)>|\[(THINK)\])/i;
const THOUGHT_END = /<\/(?:think|thinking)>|\[\/THINK\]/i;
const STRING_LITERAL = /"(?:[^"\\]|\\.)*"?|`[^`]+`/g;

const lineCount = (text: string): number => text.split("\n").length - (text === "" || text.endsWith("\n") ? 1 : 0);

function blocksIn(text: string): CodeBlock[] {
  const tokens: Token[] = [];
  markdown.block.parse(text, markdown, {}, tokens);
  return tokens.flatMap(({ type, info, content, map }) => {
    if (type !== "fence" || !map) return [];
    const [start, end] = map;
    const language = /[\w+#-]+/.exec(info)?.[0].toLowerCase() ?? "";
    return { language, code: content, isClosed: end - start === lineCount(content) + 2, start, end };
  });
}

/** A thought that is never closed takes the whole reply. */
function afterOpenedThoughts(reply: string): string {
  let text = reply;
  for (let opening; (opening = THOUGHT_START.exec(text));) {
    const closing = new RegExp(opening[0].trim().replace(/^(.)(\w+)(.)$/, "\\$1/$2\\$3"), "i").exec(text);
    text = closing ? text.slice(closing.index + closing[0].length) : "";
  }
  return text;
}

/**
 * Many chat templates put the opening tag in the prompt, so the reply has only the closing one. In quotes or in a block
 * the tag is part of the code, unless it opens a line and another block follows: then a draft was left unclosed.
 */
function afterUnopenedThought(text: string): string {
  if (!THOUGHT_END.test(text)) return text;
  const lines = text.split("\n");
  const isCode = lines.map(() => false);
  for (const { start, end } of blocksIn(text)) isCode.fill(true, start, end);
  const lastOpening = lines.findLastIndex((line) => /^\s*(?:```|~~~)+\w/.test(line));

  for (const [index, line] of lines.entries()) {
    const tag = THOUGHT_END.exec(line.replace(STRING_LITERAL, (literal) => "_".repeat(literal.length)));
    if (!tag) continue;
    if (isCode[index] && !(index < lastOpening && /^[\s`~]*$/.test(line.slice(0, tag.index)))) continue;
    return [line.slice(tag.index + tag[0].length), ...lines.slice(index + 1)].join("\n");
  }
  return text;
}

export function answerIn(reply: string): Answer {
  const whole = reply.replace(/\r\n?/g, "\n");
  const opened = afterOpenedThoughts(whole);
  const answer = opened === whole ? afterUnopenedThought(whole) : opened;
  const text = answer.trim().replace(/^(?:final )?answer:\s*/i, "");
  const unquoted = (): CodeBlock[] => blocksIn(text.replace(/^ {0,3}(?:> ?)+/gm, ""));
  const blocks = blocksIn(text);
  return { text, blocks: blocks.length > 0 ? blocks : unquoted(), hasThought: answer !== whole };
}

/** The code of an answer that is one closed block and nothing else. */
export function onlyBlockOf({ text, blocks }: Answer): string | undefined {
  const block = blocks.at(0);
  const isAll = block?.isClosed && block.start === 0 && block.end === lineCount(text);
  return isAll ? block.code.replace(/\n$/, "") : undefined;
}

export function codeBlock(source: string, language = "myxo"): string {
  const longestRun = (source.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}${language}\n${source.trimEnd()}\n${fence}`;
}
