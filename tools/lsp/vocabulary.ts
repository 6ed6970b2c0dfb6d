// The protocol's words for the analysis's kinds, and its Markdown for a description.
import { CompletionItemKind, type MarkupContent, MarkupKind, SymbolKind } from "vscode-languageserver/node";
import type { Description, Heading, NameKind, TokenKind } from "../../wasm/editor/types.js";

/** Only standard types, so that every theme has colours for them. */
export const TOKEN_TYPES: Record<TokenKind, string | undefined> = {
  keyword: "keyword",
  constant: "keyword",
  number: "number",
  string: "string",
  comment: "comment",
  operator: "operator",
  type: "type",
  key: "property",
  variable: "variable",
  parameter: "parameter",
  agent: "function",
  builtin: "function",
  capability: "macro",
  module: "namespace",
  invalid: undefined,
};

export const legend = {
  tokenTypes: [...new Set(Object.values(TOKEN_TYPES).flatMap((type) => type ?? []))],
  tokenModifiers: ["defaultLibrary"],
};

export const COMPLETION_KINDS: Record<NameKind, CompletionItemKind> = {
  keyword: CompletionItemKind.Keyword,
  type: CompletionItemKind.Class,
  variable: CompletionItemKind.Variable,
  parameter: CompletionItemKind.Variable,
  agent: CompletionItemKind.Function,
  builtin: CompletionItemKind.Function,
  capability: CompletionItemKind.Interface,
  module: CompletionItemKind.Module,
};

export const SYMBOL_KINDS: Record<Heading["kind"], SymbolKind> = {
  variable: SymbolKind.Variable,
  agent: SymbolKind.Function,
  capability: SymbolKind.Interface,
  module: SymbolKind.Module,
  test: SymbolKind.Method,
};

/** Its fence is longer than any that the code holds. */
function codeBlock(code: string): string {
  const longestRun = (code.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}myxo\n${code}\n${fence}`;
}

/** A comment may say anything, so only plain words in backticks keep their meaning: no link, image or HTML does. */
const prose = (text: string): string =>
  text.replace(/(?<!`)`[^`\n<[|]+`(?!`)|[\\`*_[\]<>#&~|]/g, (found) => (found.length > 1 ? found : `\\${found}`));

export function toMarkdown({ signature, summary, example }: Partial<Description>): MarkupContent {
  const parts = [signature && codeBlock(signature), summary && prose(summary), example && codeBlock(example)];
  return { kind: MarkupKind.Markdown, value: parts.filter(Boolean).join("\n\n") };
}
