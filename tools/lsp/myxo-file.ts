// Answers the protocol's questions about one Myxo file.
import * as lsp from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { MyxoError } from "../../wasm/base/errors.js";
import { classify, complete, definition, format, type Heading, hover, outline } from "../../wasm/editor/index.js";
import { markLength } from "../../wasm/editor/question.js";
import type { Options } from "../../wasm/types.js";
import { type Files, snapshotOf } from "./files.js";
import { rangesIn, toPosition } from "./positions.js";
import { COMPLETION_KINDS, legend, SYMBOL_KINDS, TOKEN_TYPES, toMarkdown } from "./vocabulary.js";

export class MyxoFile {
  readonly #document: TextDocument;
  readonly #source: string;
  readonly #options: Options;
  /** The modules that the analysis has read, by URI. */
  readonly #woven = new Map<string, string>();

  constructor(document: TextDocument, files: Files, host: Options) {
    this.#document = snapshotOf(document);
    this.#source = document.getText();
    this.#options = {
      ...host,
      moduleLoader: async (path) => {
        const module = await files.wovenBy(document, path);
        this.#woven.set(module.key, module.source);
        return module;
      },
    };
  }

  async hover(position: lsp.Position): Promise<lsp.Hover | null> {
    const found = await hover(this.#source, toPosition(this.#document, position), this.#options);
    return found ? { contents: toMarkdown(found), range: rangesIn(this.#document)(found.range) } : null;
  }

  async completions(position: lsp.Position): Promise<lsp.CompletionItem[]> {
    const { range, items } = await complete(this.#source, toPosition(this.#document, position), this.#options);
    const typed = rangesIn(this.#document)(range);
    return items.map(({ name, kind, signature, summary, example }, index) => ({
      label: name,
      kind: COMPLETION_KINDS[kind],
      detail: signature,
      documentation: toMarkdown({ summary, example }),
      sortText: String(index).padStart(String(items.length).length, "0"),
      textEdit: lsp.TextEdit.replace(typed, name),
    }));
  }

  async definition(position: lsp.Position): Promise<lsp.Location | null> {
    const found = await definition(this.#source, toPosition(this.#document, position), this.#options);
    if (!found) return null;
    const { file: uri = this.#document.uri } = found;
    const home = TextDocument.create(uri, "myxo", 0, this.#woven.get(uri) ?? this.#source);
    return { uri, range: rangesIn(home)(found) };
  }

  async symbols(): Promise<lsp.DocumentSymbol[]> {
    const toRange = rangesIn(this.#document);
    const toSymbol = ({ name, kind, signature, range, nameRange, children }: Heading): lsp.DocumentSymbol => ({
      name,
      kind: SYMBOL_KINDS[kind],
      detail: signature,
      range: toRange(range),
      selectionRange: toRange(nameRange),
      children: children.map(toSymbol),
    });
    return (await outline(this.#source, this.#options)).map(toSymbol);
  }

  async semanticTokens(): Promise<lsp.SemanticTokens> {
    const builder = new lsp.SemanticTokensBuilder();
    for (const { kind, offset, length } of await classify(this.#source, this.#options)) {
      const type = TOKEN_TYPES[kind];
      if (type === undefined) continue;
      const { line, character } = this.#document.positionAt(offset);
      builder.push(line, character, length, legend.tokenTypes.indexOf(type), kind === "builtin" ? 1 : 0);
    }
    return { data: builder.build().data };
  }

  /** Line ends and a byte-order mark are left to the editor. A syntax error gives no edit: it is already marked. */
  async formatting(): Promise<lsp.TextEdit[] | null> {
    const source = this.#source;
    try {
      const formatted = await format(source);
      const text = source.includes("\r\n") ? formatted.replaceAll("\n", "\r\n") : formatted;
      const [start, end] = [markLength(source), source.length].map((offset) => this.#document.positionAt(offset));
      return text === source.slice(markLength(source)) ? [] : [lsp.TextEdit.replace({ start, end }, text)];
    } catch (thrown) {
      if (thrown instanceof MyxoError) return null;
      throw thrown;
    }
  }
}
