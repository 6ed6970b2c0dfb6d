// A mistake in the config names its line and the fix.
import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";

import { readConfig } from "../../dist/tools/gateway/config.js";
import { BLOCKS } from "../docs/pages.mjs";
import { node, scratchFolder } from "../embedding/support.mjs";
import { bankConfig, BANK, MYXO } from "./support.mjs";

const fileOf = (text) => path.join(scratchFolder({ "myxo.json": text }), "myxo.json");

test.for([
  ['"polcy": {}', /:3: `polcy` is unknown here. Write one of .*policy/],
  ['"policy": { "a": {\n"max": "5" } }', /:4: `policy.a.max` must be a number of 0 or more/],
  ['"policy": {},\n"policy": {}', /:4: `policy` is given twice/],
  ['"budgets": { "a": { "total": 5 } }', /:3: `budgets.a.per` must be "minute"/],
  ['"budgets": { "a": [\n{ "per": "day" }] }', /:4: `budgets.a.0` bounds nothing/],
  ['"limits": { "steps": 5 }', /:3: `steps` is unknown here. Write one of maxSteps/],
  ['"allow": ["a"\n"b"]', /:4: comma expected/],
])("%s", ([text, message]) => {
  expect(() => readConfig(fileOf(`{\n"mcpServers": {},\n${text}\n}`))).toThrow(message);
});

test.for([
  ['"a": {}', "give this server a `command` or a `url`"],
  ['"a": { "command": "x", "env": { "K": "${MYXO_UNSET}" } }', "MYXO_UNSET is not set"],
  ['"a-b": { "command": "x" }, "a_b": { "command": "x" }', "to a script, another server is `a_b` too"],
])("the servers %s", ([text, message]) => {
  expect(() => readConfig(fileOf(`{ "mcpServers": {\n${text} } }`))).toThrow(`:2: ${message}`);
});

test("another program's block, with a byte-order mark, CRLF and comments, reads as a clean one", () => {
  const text =
    '\uFEFF{ // café\r\n"mcpServers": { "a": { "command": "x", "autoApprove": ["y"], }, "b": { "disabled": true } } }';
  expect([...readConfig(fileOf(text)).servers]).toMatchObject([["a", { command: "x", args: [] }]]);
  expect(() => readConfig(fileOf(Buffer.from(text, "utf16le")))).toThrow("not UTF-8");
});

test("the configs in docs/gateway.md are valid", () => {
  const blocks = BLOCKS.filter((block) => block.path === "docs/gateway.md" && block.language === "json");
  expect(blocks.map(({ source }) => readConfig(fileOf(source), { hasServers: false }).account)).toContain("default");
});

test("a name that no server has stops the start, with the nearest", async () => {
  const { file } = bankConfig({ policy: { bank_pya: { max: 1 } } });
  expect(await node([MYXO, "serve", "--config", file])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/myxo.json:4: `bank_pya` names no tool. A name is server_tool, such as bank_pay/),
  });
});

test("a server that is given the store's folder stops the start", async () => {
  const file = fileOf("");
  writeFileSync(
    file,
    JSON.stringify({ store: "state/store.db", mcpServers: { bank: { command: "node", args: [BANK, "."] } } }),
  );
  expect((await node([MYXO, "serve", "--config", file])).stderr).toContain("a script could reach the store");
});
