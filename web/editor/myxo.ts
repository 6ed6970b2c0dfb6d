// Myxo for the editor: colours, live diagnostics, completion, hover, definitions and formatting.
import type { Extension } from "@codemirror/state";
import { analyze } from "./analysis";
import { myxoCompletion } from "./completion";
import { liveDiagnostics } from "./diagnostics";
import { myxoFormatting } from "./formatting";
import { myxoHighlighting } from "./highlight";
import { myxoMeanings } from "./meanings";
import { type MyxoHost, myxoHost } from "./myxo-host";

export const myxo = (host: MyxoHost = {}): Extension => [
  myxoHost.of(host),
  myxoHighlighting,
  myxoCompletion,
  myxoMeanings,
  myxoFormatting,
  liveDiagnostics((source) => analyze("check", source, host.options?.())),
];
