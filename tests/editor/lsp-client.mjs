// Starts `myxo lsp`, and speaks to it as an editor does, with the protocol library that VS Code's client is built on.
import { spawn } from "node:child_process";
import { EventEmitter, on, once } from "node:events";
import path from "node:path";
import { pathToFileURL } from "node:url";

import * as lsp from "vscode-languageserver-protocol/node";
import { TextDocument } from "vscode-languageserver-textdocument";

import { root } from "../../tools/build/commands.mjs";

export async function startServer(...flags) {
  const command = [path.join(root, "dist/tools/cli/main.js"), "lsp", "--stdio", ...flags];
  const child = spawn(process.execPath, command, { stdio: ["pipe", "pipe", "ignore"] });
  const exited = once(child, "exit");
  const connection = lsp.createProtocolConnection(child.stdout, child.stdin);
  const published = new EventEmitter().setMaxListeners(0);
  connection.onNotification(lsp.PublishDiagnosticsNotification.type, (params) => published.emit(params.uri, params));
  connection.onClose(() => connection.dispose());
  connection.listen();

  const greeting = { processId: null, rootUri: null, capabilities: {} };
  const { capabilities } = await connection.sendRequest(lsp.InitializeRequest.type, greeting);
  await connection.sendNotification(lsp.InitializedNotification.type, {});

  return {
    capabilities,

    /** `name` is a path, or a URI that starts with `untitled:`. */
    async open(name, text) {
      const uri = name.startsWith("untitled:") ? name : pathToFileURL(name).href;
      const file = new OpenFile(connection, TextDocument.create(uri, "myxo", 1, text), on(published, uri));
      const textDocument = { uri, languageId: "myxo", version: 1, text };
      await connection.sendNotification(lsp.DidOpenTextDocumentNotification.type, { textDocument });
      return file;
    },

    /** Gives the exit code. */
    async stop() {
      await connection.sendRequest(lsp.ShutdownRequest.type);
      await connection.sendNotification(lsp.ExitNotification.type);
      return (await exited)[0];
    },
  };
}

class OpenFile {
  #connection;
  #published;

  constructor(connection, document, published) {
    this.#connection = connection;
    this.#published = published;
    this.document = document;
  }

  /** Of the last place that has this text. */
  rangeOf(text) {
    const offset = this.document.getText().lastIndexOf(text);
    return { start: this.document.positionAt(offset), end: this.document.positionAt(offset + text.length) };
  }

  ask(request, params) {
    return this.#connection.sendRequest(request.type, { textDocument: { uri: this.document.uri }, ...params });
  }

  replace(old, text) {
    const contentChanges = [{ range: this.rangeOf(old), text }];
    const { uri, version } = TextDocument.update(this.document, contentChanges, this.document.version + 1);
    const params = { textDocument: { uri, version }, contentChanges };
    return this.#connection.sendNotification(lsp.DidChangeTextDocumentNotification.type, params);
  }

  close() {
    const textDocument = { uri: this.document.uri };
    return this.#connection.sendNotification(lsp.DidCloseTextDocumentNotification.type, { textDocument });
  }

  /** The next that are published. */
  async diagnostics() {
    return (await this.#published.next()).value[0].diagnostics;
  }
}
