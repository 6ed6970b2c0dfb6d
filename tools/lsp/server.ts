// The language server: ties the protocol's requests to the editor analysis. It runs no script, and calls no native.
import {
  createConnection,
  type ServerCapabilities,
  type TextDocumentIdentifier,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import type { Options } from "../../wasm/types.js";
import { publishDiagnostics } from "./diagnostics.js";
import { Files, isLc } from "./files.js";
import { MyxoFile } from "./myxo-file.js";
import { legend } from "./vocabulary.js";

const capabilities: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
  hoverProvider: true,
  // A quote may open the name of something that a module exposes, as in `shapes["area"]`.
  completionProvider: { triggerCharacters: ['"'] },
  definitionProvider: true,
  documentSymbolProvider: true,
  documentFormattingProvider: true,
  semanticTokensProvider: { legend, full: true },
};

/** `host` is what a script would be run with. The process ends when the client says so, or goes away. */
export function serve(host: Options): void {
  const connection = createConnection(process.stdin, process.stdout);
  const files = new Files();

  const aboutMyxo =
    <Params extends { textDocument: TextDocumentIdentifier }, Answer>(
      answer: (file: MyxoFile, params: Params) => Promise<Answer>,
    ) =>
    async (params: Params): Promise<Answer | null> => {
      const document = files.open.get(params.textDocument.uri);
      return document && !isLc(document) ? answer(new MyxoFile(document, files, host), params) : null;
    };

  connection.onInitialize(() => ({ capabilities, serverInfo: { name: "myxo" } }));
  connection.onHover(aboutMyxo((file, { position }) => file.hover(position)));
  connection.onCompletion(aboutMyxo((file, { position }) => file.completions(position)));
  connection.onDefinition(aboutMyxo((file, { position }) => file.definition(position)));
  connection.onDocumentSymbol(aboutMyxo((file) => file.symbols()));
  connection.onDocumentFormatting(aboutMyxo((file) => file.formatting()));
  connection.languages.semanticTokens.on(aboutMyxo((file) => file.semanticTokens()));
  publishDiagnostics(connection, files, host);

  files.open.listen(connection);
  connection.listen();
}
