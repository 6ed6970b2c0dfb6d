// Myxo for the editor: colours, live diagnostics, completion, hover, definitions and formatting.
import type { Extension } from "@codemirror/state";
import { check, init } from "myxo-wasm";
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
  liveDiagnostics(async (source) => {
    await init();
    return check(source, host.options?.());
  }),
];
