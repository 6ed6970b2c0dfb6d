// Keeps the editor told of the faults in its open Myxo and LC files.
import path from "node:path";
import { type Connection, DiagnosticSeverity } from "vscode-languageserver/node";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { diagnose } from "../../wasm/editor/diagnose.js";
import { messageOf } from "../../wasm/base/errors.js";
import { checkModule } from "../../wasm/lc/flow/check-module.js";
import { readSource } from "../../wasm/platform/node-modules.js";
import type { Diagnostic, Options } from "../../wasm/types.js";
import { type Files, isLc, LC_ENDING, pathOf, snapshotOf } from "./files.js";
import { rangesIn } from "./positions.js";

/** How long typing must pause before the text is checked, in milliseconds. */
const PAUSE = 100;

const AT_THE_START = { line: 1, column: 1, endLine: 1, endColumn: 1 };

type Fault = Omit<Diagnostic, "excerpt">;

/** The other half of an LC module. */
function partnerOf(document: TextDocument): string | undefined {
  const file = isLc(document) ? pathOf(document) : undefined;
  return file?.replace(LC_ENDING, (ending) => (ending === ".lcspec" ? ".lcflow" : ".lcspec"));
}

async function checkMyxo(document: TextDocument, files: Files, host: Options): Promise<Fault[]> {
  const faults = await diagnose(document.getText(), { ...host, moduleLoader: (path) => files.wovenBy(document, path) });
  // With no host named, nothing is known of what will be granted.
  return host.natives ? faults : faults.filter(({ code }) => code !== "ungranted");
}

async function checkLc(document: TextDocument, files: Files): Promise<Fault[]> {
  const partner = partnerOf(document);
  if (partner === undefined) return [];
  const { base, name, ext } = path.parse(partner);
  let other: string;
  try {
    other = files.openAt(partner)?.getText() ?? readSource(partner);
  } catch (thrown) {
    const message = `can't read ${base}, the other half of this module: ${messageOf(thrown)}`;
    return [{ severity: "error", code: "SOURCE_READ", message, ...AT_THE_START }];
  }
  const [spec, flow] = ext === ".lcspec" ? [other, document.getText()] : [document.getText(), other];
  return (await checkModule({ spec, flow, name })).filter(({ file }) => file !== base);
}

export function publishDiagnostics(connection: Connection, files: Files, host: Options): void {
  const timers = new Map<string, NodeJS.Timeout>();

  async function publish(open: TextDocument): Promise<void> {
    const document = snapshotOf(open);
    const { uri, version } = document;
    const faults = await (isLc(document) ? checkLc(document, files) : checkMyxo(document, files, host));
    if (files.open.get(uri)?.version !== version) return;
    const toRange = rangesIn(document);
    const diagnostics = faults.map(({ severity, code, message, hint, ...range }) => ({
      range: toRange(range),
      severity: severity === "error" ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
      source: "myxo",
      code,
      message: hint ? `${message}\nhint: ${hint}` : message,
    }));
    await connection.sendDiagnostics({ uri, version, diagnostics });
  }

  function checkSoon(document: TextDocument): void {
    const start = () => void publish(document).catch((thrown: unknown) => connection.console.error(messageOf(thrown)));
    clearTimeout(timers.get(document.uri));
    timers.set(document.uri, setTimeout(start, PAUSE));
  }

  function checkPartnerSoon(document: TextDocument): void {
    const partner = partnerOf(document);
    const open = partner === undefined ? undefined : files.openAt(partner);
    if (open) checkSoon(open);
  }

  files.open.onDidChangeContent(({ document }) => {
    checkSoon(document);
    checkPartnerSoon(document);
  });
  files.open.onDidClose(({ document }) => {
    clearTimeout(timers.get(document.uri));
    timers.delete(document.uri);
    void connection.sendDiagnostics({ uri: document.uri, diagnostics: [] });
    checkPartnerSoon(document);
  });
}
