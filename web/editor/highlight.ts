// Colours and indents Myxo by a rough scan. Nothing depends on it being right: the engine alone reads the language.
import { StreamLanguage, syntaxHighlighting, type StringStream } from "@codemirror/language";
import { classHighlighter } from "@lezer/highlight";

const KEYWORDS = new Set(
  `agent and as attempt decay dispatch each emit expect expose fail for gather give granting in match needs not or
   otherwise reinforce report rescue seed spawn take test times weave when yield`.split(/\s+/),
);

/** `open` holds the quotes and brackets that are not yet closed, innermost last. */
function scan(stream: StringStream, { open }: { open: string[] }): string | null {
  if (open.at(-1) === '"') {
    if (stream.match(/^(?:\\.?|[^\\"{]+)/)) return "string";
  } else {
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^\d+(?:\.\d+)?(?:e[+-]?\d+)?/i)) return "number";
    if (stream.match(/^(?:live|dead|void)\b/)) return "atom";
    if (stream.match(/^\w+/)) return KEYWORDS.has(stream.current()) ? "keyword" : null;
  }
  const mark = stream.next() ?? "";
  if (mark === "}" || mark === "]" || (mark === '"' && open.at(-1) === '"')) open.pop();
  else if (mark === "{" || mark === "[" || mark === '"') open.push(mark);
  return mark === '"' ? "string" : null;
}

export const myxoHighlighting = [
  StreamLanguage.define<{ open: string[] }>({
    startState: () => ({ open: [] }),
    token: scan,
    indent: ({ open }, line, { unit }) =>
      open.at(-1) === '"' ? null : unit * (open.length - Number(/^[}\]]/.test(line))),
    languageData: {
      commentTokens: { line: "#" },
      closeBrackets: { brackets: ["(", "[", "{", '"'] },
      indentOnInput: /^\s*[}\]]$/,
    },
  }),
  syntaxHighlighting(classHighlighter),
];
