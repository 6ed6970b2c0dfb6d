// A script as it stands in a chat message.

const OPENING = "```myxo\n";
const CLOSING = "```";

const asFile = (text: string): string => (text.trim() === "" ? "" : `${text.replace(/^\n+/, "").trimEnd()}\n`);

export function codeBlock(source: string): string {
  const longestRun = (source.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}myxo\n${source.trimEnd()}\n${fence}`;
}

/** The code in a model's reply: its first code block, closed or not, or else all of it. A leading `<think>` is dropped. */
export function scriptIn(reply: string): string {
  const text = reply.replaceAll("\r\n", "\n").replace(/^\s*<think>[^]*?(<\/think>|$)/, "");
  const opening = /^ {0,3}(`{3,})[^`\n]*\n/m.exec(text);
  if (!opening) return asFile(text);
  const rest = text.slice(opening.index + opening[0].length);
  return asFile(rest.slice(0, new RegExp(`^[ \\t]*${opening[1]}`, "m").exec(rest)?.index));
}

/** Under the grammar a reply is exactly one block, so a line of backticks inside it is part of a string. */
export function scriptUnderGrammar(reply: string): string {
  const isWhole = reply.startsWith(OPENING) && reply.endsWith(CLOSING);
  return isWhole ? asFile(reply.slice(OPENING.length, -CLOSING.length)) : scriptIn(reply);
}
