// The files that a module can have, in the order that they are shown.
import { javascript } from "@codemirror/lang-javascript";
import { syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { classHighlighter } from "@lezer/highlight";
import { myxoHighlighting } from "../editor/highlight";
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

export const CONTRACT: FileKind = { ending: ".lcspec", title: "Contract", language: wrapped(contractLanguage) };
export const FLOW: FileKind = { ending: ".lcflow", title: "Flow", language: wrapped(flowLanguage) };
export const TEST_KINDS: FileKind[] = [
  { ending: ".test.js", title: "Tests", language: wrapped(javascript()), evaluator: "js-tests-v1" },
  { ending: ".test.myx", title: "Myxo tests", language: wrapped(myxoHighlighting), evaluator: "myxo-tests-v1" },
];
