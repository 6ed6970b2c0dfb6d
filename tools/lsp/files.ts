// The files that the server can see: those open in the editor as they stand there, and the rest as they are on disk.
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { TextDocuments } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { folderLoader } from "../../wasm/platform/node-modules.js";
import type { Module } from "../../wasm/types.js";

export const LC_ENDING = /\.lc(?:spec|flow)$/;

export const isLc = ({ uri }: TextDocument): boolean => LC_ENDING.test(uri);

/** A buffer that was never saved has none. */
export const pathOf = ({ uri }: TextDocument): string | undefined =>
  uri.startsWith("file:") ? fileURLToPath(uri) : undefined;

/** An open document is changed in place, perhaps while an answer about it is awaited. */
export const snapshotOf = (document: TextDocument): TextDocument =>
  TextDocument.create(document.uri, document.languageId, document.version, document.getText());

export class Files {
  readonly open = new TextDocuments(TextDocument);

  /** By path, since clients differ in how they escape a URI. */
  openAt(file: string): TextDocument | undefined {
    return this.open.all().find((document) => pathOf(document) === file);
  }

  /** What a `weave` of that path in the document would load. Its key is a URI. */
  async wovenBy(document: TextDocument, wanted: string): Promise<Module> {
    const folder = path.dirname(fileURLToPath(document.uri));
    const file = path.resolve(folder, wanted);
    const open = this.openAt(file);
    if (open) return { key: open.uri, source: open.getText() };
    const { source } = await folderLoader(folder, false)(wanted, undefined);
    return { key: pathToFileURL(file).href, source };
  }
}
