// Colours a block of code as HTML, with the editor's token classes. Myxo goes through the engine's own analysis.
import { highlightTree, tagHighlighter, tags } from "@lezer/highlight";
import { parser } from "@lezer/javascript";
import { classify } from "myxo-wasm/tools";

interface Span {
  kind: string;
  offset: number;
  length: number;
}

const SCRIPT_KINDS = tagHighlighter([
  { tag: tags.keyword, class: "keyword" },
  { tag: [tags.string, tags.regexp], class: "string" },
  { tag: [tags.number, tags.bool, tags.null], class: "number" },
  { tag: tags.comment, class: "comment" },
]);

export const escapeHtml = (text: string) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

function scriptSpans(code: string): Span[] {
  const spans: Span[] = [];
  const tree = parser.configure({ dialect: "ts" }).parse(code);
  highlightTree(tree, SCRIPT_KINDS, (from, to, kind) => spans.push({ kind, offset: from, length: to - from }));
  return spans;
}

function shellSpans(code: string): Span[] {
  return Array.from(code.matchAll(/"[^"]*"|'[^'\n]*'|(?<!\S)#.*/g), ({ 0: text, index }) => ({
    kind: text.startsWith("#") ? "comment" : "string",
    offset: index,
    length: text.length,
  }));
}

const SPANS: Partial<Record<string, (code: string) => Span[] | Promise<Span[]>>> = {
  myxo: classify,
  js: scriptSpans,
  ts: scriptSpans,
  json: scriptSpans,
  sh: shellSpans,
};

export async function highlight(code: string, language: string): Promise<string> {
  let html = "";
  let done = 0;
  for (const { kind, offset, length } of (await SPANS[language]?.(code)) ?? []) {
    html += escapeHtml(code.slice(done, offset));
    done = offset + length;
    html += `<span class="tok-${kind}">${escapeHtml(code.slice(offset, done))}</span>`;
  }
  return html + escapeHtml(code.slice(done));
}
