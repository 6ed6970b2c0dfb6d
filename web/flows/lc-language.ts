// Colours and indents LC by a rough scan. Nothing depends on it being right: the core alone reads the language.
// The core has no list of keywords to ask for, since a word such as `file` is one only in its place.
import { indentUnit, StreamLanguage, type StringStream } from "@codemirror/language";
import type { Extension } from "@codemirror/state";

interface Scan {
  depth: number;
  inComment: boolean;
}

function scan(keywords: RegExp, stream: StringStream, state: Scan): string | null {
  if (state.inComment || stream.match("/*")) {
    state.inComment = !stream.match(/^.*?\*\//);
    if (state.inComment) stream.skipToEnd();
    return "comment";
  }
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match(/^(["'])(?:\\.|(?!\1).)*\1?/)) return "string";
  if (stream.match(/^\d[\w.]*/)) return "number";
  if (stream.match(/^(?:true|false|none|null|Pass|Fail|Unknown)\b/)) return "atom";
  if (stream.match(keywords)) return "keyword";
  if (stream.match(/^\.?\w+/)) return null;
  const mark = stream.next();
  if (mark === "{") state.depth++;
  if (mark === "}") state.depth = Math.max(state.depth - 1, 0);
  return null;
}

function language(keywords: RegExp): Extension {
  return [
    indentUnit.of("    "),
    StreamLanguage.define<Scan>({
      startState: () => ({ depth: 0, inComment: false }),
      token: (stream, state) => scan(keywords, stream, state),
      indent: ({ depth }, line, { unit }) => unit * (depth - Number(line.startsWith("}"))),
      languageData: { commentTokens: { line: "//" }, indentOnInput: /^\s*\}$/ },
    }),
  ];
}

export const contractLanguage = language(
  /^(?:module|system|version|target|description|artifacts|file|evaluate|hard|soft)\b/,
);
export const flowLanguage = language(/^(?:implement|using|limit|policy|if|else|while|for|in|continue|return|await)\b/);
