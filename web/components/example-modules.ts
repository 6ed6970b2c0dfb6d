// Finds the modules among an article's examples: the scripts that open with a comment such as `# till.myx`.
import type { Block } from "./article";

export function modulesIn(blocks: Block[]): Record<string, string> {
  const sources = blocks.flatMap((block) => (block.kind === "code" ? block.source : []));
  const named = sources.map((source) => [/^# (\S+\.myx)\n/.exec(source)?.[1], source] as const);
  return Object.fromEntries(named.filter((entry): entry is [string, string] => entry[0] !== undefined));
}
