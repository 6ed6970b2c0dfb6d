// A script as it stands in a chat message.

const OPENING = "```myxo\n";
const CLOSING = "```";

const asFile = (text: string): string => (text.trim() === "" ? "" : `${text.replace(/^\n+/, "").trimEnd()}\n`);

export function codeBlock(source: string, language = "myxo"): string {
  const longestRun = (source.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}${language}\n${source.trimEnd()}\n${fence}`;
}

interface FoundScript {
  source: string;
  isClosed: boolean;
}

function findScript(reply: string): FoundScript {
  const text = reply.replaceAll("\r\n", "\n").replace(/^\s*<think>[^]*?(<\/think>|$)/, "");
  const opening = /^ {0,3}(`{3,})[^`\n]*\n/m.exec(text);
  if (!opening) return { source: asFile(text), isClosed: false };
  const rest = text.slice(opening.index + opening[0].length);
  const closing = new RegExp(`^[ \\t]*${opening[1]}`, "m").exec(rest);
  return { source: asFile(rest.slice(0, closing?.index)), isClosed: closing !== null };
}

/** The code in a model's reply: its first code block, closed or not, or else all of it. A leading `<think>` is dropped. */
export const scriptIn = (reply: string): string => findScript(reply).source;

/** Then its script is whole, even if the reply was cut off in the prose after it. */
export const closesItsBlock = (reply: string): boolean => findScript(reply).isClosed;

/** Under the grammar a reply is exactly one block, so a line of backticks inside it is part of a string. */
export function scriptUnderGrammar(reply: string): string {
  const isWhole = reply.startsWith(OPENING) && reply.endsWith(CLOSING);
  return isWhole ? asFile(reply.slice(OPENING.length, -CLOSING.length)) : scriptIn(reply);
}
