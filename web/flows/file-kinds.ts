// The files that a module and its candidates can have, and the language of each.
import { javascript } from "@codemirror/lang-javascript";
import { syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { classHighlighter } from "@lezer/highlight";
import { myxoHighlighting } from "../editor/highlight";
import { myxo } from "../editor/myxo";
import { hangingIndent } from "./hanging-indent";
import { contractLanguage, flowLanguage } from "./lc-language";

export interface FileKind {
  ending: string;
  title: string;
  language: Extension;
  /** For a test file, the evaluator that reads it. */
  evaluator?: string;
}

const wrapped = (language: Extension): Extension => [language, syntaxHighlighting(classHighlighter), hangingIndent];

const JAVASCRIPT = wrapped(javascript());
const MYXO = [myxoHighlighting, hangingIndent];

export const CONTRACT: FileKind = { ending: ".lcspec", title: "Contract", language: wrapped(contractLanguage) };
export const FLOW: FileKind = { ending: ".lcflow", title: "Flow", language: wrapped(flowLanguage) };
const JS_TESTS: FileKind = { ending: ".test.js", title: "Tests", language: JAVASCRIPT, evaluator: "js-tests-v1" };
export const MYXO_TESTS: FileKind = {
  ending: ".test.myx",
  title: "Myxo tests",
  language: [myxo(), hangingIndent],
  evaluator: "myxo-tests-v1",
};
export const TEST_KINDS = [JS_TESTS, MYXO_TESTS];

/** For a candidate's file, which is only read. */
export function languageOf(path: string): Extension {
  if (/\.m?js$/.test(path)) return JAVASCRIPT;
  return path.endsWith(".myx") ? MYXO : hangingIndent;
}
