// Python for the editor: colours, indentation and live diagnostics.
import { pythonLanguage } from "@codemirror/lang-python";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { classHighlighter } from "@lezer/highlight";
import { analyze } from "./analysis";
import { liveDiagnostics } from "./diagnostics";
import type { MyxoHost } from "./myxo-host";

export const python = (host: MyxoHost): Extension => [
  pythonLanguage,
  indentUnit.of("    "),
  syntaxHighlighting(classHighlighter),
  liveDiagnostics((source) => analyze("check", source, host.options?.())),
];
