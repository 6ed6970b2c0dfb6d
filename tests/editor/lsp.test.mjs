// `myxo lsp`, over standard input and output.
import { readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

import { marked } from "marked";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import * as lsp from "vscode-languageserver-protocol/node";
import { TextDocument } from "vscode-languageserver-textdocument";

import { root, scratchFolder } from "../embedding/support.mjs";
import { startServer } from "./lsp-client.mjs";

const FORMATTING = { options: { tabSize: 2, insertSpaces: true } };

let server;
beforeAll(async () => void (server = await startServer()));
afterAll(async () => expect(await server.stop()).toBe(0));

const open = (text) => server.open(path.join(scratchFolder(), "main.myx"), text);

test("diagnostics follow edits, and go when the file is closed", async () => {
  const file = await open('needs pay\nseed total = 1\nemit "é😀", totl, pay(1)');
  expect(await file.diagnostics()).toEqual([
    {
      range: { start: { line: 2, character: 12 }, end: { line: 2, character: 16 } },
      severity: lsp.DiagnosticSeverity.Error,
      source: "myxo",
      code: "unknown-name",
      message: expect.stringMatching(/^unknown pathway `totl`\nhint: .*`total`/),
    },
  ]);
  await file.replace("totl", "total");
  expect(await file.diagnostics()).toEqual([]);
  await file.replace("(1)", "(1");
  expect(await file.diagnostics()).toHaveLength(1);
  await file.close();
  expect(await file.diagnostics()).toEqual([]);
  expect(await file.ask(lsp.DocumentSymbolRequest)).toBeNull();
});

test.for([
  ["LF", "", "\n"],
  ["a byte-order mark and CRLF", "\uFEFF", "\r\n"],
  ["a lone CR", "", "\r"],
])("positions are right after accents and emoji, with %s", async ([, mark, lineEnd]) => {
  const file = await open(`${mark}emit "é😀" seed count = 1${lineEnd}emit "😀😀e\u0301", count, oops`);
  const [declared, used] = [file.rangeOf("count = 1").start, file.rangeOf("count")];
  const position = used.start;

  expect((await file.diagnostics()).map(({ range }) => range)).toEqual([file.rangeOf("oops")]);
  expect((await file.ask(lsp.HoverRequest, { position })).range).toEqual(used);
  expect((await file.ask(lsp.DefinitionRequest, { position })).range.start).toEqual(declared);
  const [symbol] = await file.ask(lsp.DocumentSymbolRequest);
  expect(symbol).toMatchObject({ range: file.rangeOf("seed count = 1"), selectionRange: { start: declared } });
  const [nearest] = await file.ask(lsp.CompletionRequest, { position: used.end });
  expect(nearest).toMatchObject({ label: "count", detail: "seed count = 1", textEdit: { range: used } });
});

test("semantic tokens", async () => {
  const file = await open('needs pay # é\nemit "😀\n😀", len(pay(1)) @');
  const { tokenTypes } = server.capabilities.semanticTokensProvider.legend;
  const { data } = await file.ask(lsp.SemanticTokensRequest);
  const tokens = [];
  for (let i = 0, line = 0, start = 0; i < data.length; i += 5) {
    const [down, across, length, type, modifiers] = data.slice(i);
    [line, start] = [line + down, down > 0 ? across : start + across];
    const text = file.document.getText(lsp.Range.create(line, start, line, start + length));
    tokens.push(`${tokenTypes[type]}${modifiers ? "*" : ""} ${text}`);
  }
  expect(tokens.join(", ")).toBe(
    'keyword needs, macro pay, comment # é, keyword emit, string "😀, string 😀", function* len, macro pay, number 1',
  );
});

test("symbols nest", async () => {
  const file = await server.open("untitled:1", 'weave "a.myx"\nagent outer(a) {\n  agent inner() { }\n}');
  expect(await file.ask(lsp.DocumentSymbolRequest)).toMatchObject([
    { name: "outer", kind: lsp.SymbolKind.Function, detail: "agent outer(a)", children: [{ name: "inner" }] },
  ]);
  expect(await file.ask(lsp.DefinitionRequest, { position: file.rangeOf("a.myx").start })).toBeNull();
});

test("a comment in a hover can't become a link, an image or HTML", async () => {
  const comment = "# Use `x`. ![a](b.png) <img src=c> [d](command:e) `` ` <b> ` ``";
  const file = await open(`${comment}\nseed x = "\`\`\`"\nemit x`);
  const { contents } = await file.ask(lsp.HoverRequest, { position: file.rangeOf("x").start });
  const tags = marked.parse(contents.value).match(/(?<=<)\w+/g);
  expect(tags).toEqual(["pre", "code", "p", "code"]);
});

test("a definition in a woven file comes from the disk, or from the editor once it is open there", async () => {
  const folder = scratchFolder({ "lib/é 1.myx": '\uFEFFemit "😀" agent area() { }\r\nexpose area' });
  const modulePath = path.join(folder, "lib/é 1.myx");
  const file = await server.open(path.join(folder, "main.myx"), 'weave "lib/é 1.myx"\narea()');
  const ask = () => file.ask(lsp.DefinitionRequest, { position: file.rangeOf("area").start });
  expect(await ask()).toEqual({ uri: pathToFileURL(modulePath).href, range: lsp.Range.create(0, 16, 0, 20) });
  await server.open(modulePath, "\n\nagent area() { }\nexpose area");
  expect((await ask()).range).toEqual(lsp.Range.create(2, 6, 2, 10));
});

test.for([
  ['seed   a=[1,2]# é\nemit "😀"', 'seed a = [1, 2] # é\nemit "😀"\n'],
  ["\uFEFFemit   1\r\nemit 2", "\uFEFFemit 1\r\nemit 2\r\n"],
])("formatting %j", async ([text, formatted]) => {
  const file = await open(text);
  const edits = await file.ask(lsp.DocumentFormattingRequest, FORMATTING);
  expect(TextDocument.applyEdits(file.document, edits)).toBe(formatted);
});

test("formatting leaves alone a file that is tidy, or that doesn't parse", async () => {
  expect(await (await open("emit 1\r\n")).ask(lsp.DocumentFormattingRequest, FORMATTING)).toEqual([]);
  expect(await (await open("emit   (")).ask(lsp.DocumentFormattingRequest, FORMATTING)).toBeNull();
});

const clamp = (ending) => readFileSync(path.join(root, `examples/lc/Synthesis/Clamp/Clamp${ending}`), "utf8");

test("an LC file is checked with the other half of its module", async () => {
  const folder = scratchFolder({ "Clamp.lcspec": clamp(".lcspec") });
  const flow = await server.open(path.join(folder, "Clamp.lcflow"), clamp(".lcflow"));
  expect(await flow.diagnostics()).toEqual([]);
  await flow.replace("return", "/* é😀 */ oops(); return");
  expect(await flow.diagnostics()).toMatchObject([{ range: { start: flow.rangeOf("oops").start } }]);
  await flow.replace("oops(); ", "");
  expect(await flow.diagnostics()).toEqual([]);
  expect(await flow.ask(lsp.SemanticTokensRequest)).toBeNull();

  const spec = await server.open(path.join(folder, "Clamp.lcspec"), clamp(".lcspec").replaceAll("Clamp", "Other"));
  expect(await spec.diagnostics()).not.toEqual([]);
  expect(await flow.diagnostics()).not.toEqual([]);
  await spec.close();
  expect(await flow.diagnostics()).toEqual([]);
});

test("half an LC module says what is missing", async () => {
  const file = await server.open(path.join(scratchFolder(), "Clamp.lcspec"), clamp(".lcspec"));
  const [{ message }] = await file.diagnostics();
  expect(message).toBe("can't read Clamp.lcflow, the other half of this module: there is no such file");
});

test("--host says what a script would run with", async () => {
  const host = `console.log("this must stay off the protocol's stream");
    export default { pay: { call: () => 1, description: "Pays a bill." } };
    export const globals = { orders: [] };`;
  const folder = scratchFolder({ "host.mjs": host });
  const hosted = await startServer("--host", path.join(folder, "host.mjs"));
  onTestFinished(() => hosted.stop());
  const file = await hosted.open(path.join(folder, "main.myx"), "needs pay, steal\npay(orders, key)\nsteal()");
  expect((await file.diagnostics()).map(({ code, range }) => [code, file.document.getText(range)])).toEqual([
    ["unknown-name", "key"],
    ["ungranted", "steal"],
  ]);
  const { contents } = await file.ask(lsp.HoverRequest, { position: file.rangeOf("pay").start });
  expect(contents.value).toContain("Pays a bill.");
});
