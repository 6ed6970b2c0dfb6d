// MCP tools as capabilities: through the official SDK, the real filesystem server, and the `{ tools, call }` shape.
import { readFileSync } from "node:fs";
import path from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { check, execute, init, listMcpTools, plan, run } from "myxo-wasm";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";

import { node, root, scratchFolder, scratchProject } from "./support.mjs";

const tool = (name, ...required) => ({ name, inputSchema: { type: "object", required } });
const text = (words) => ({ type: "text", text: words });
const serving = (call, ...tools) => ({ tools, call: vi.fn(call) });

async function connect(transport) {
  const client = new Client({ name: "test", version: "1.0.0" });
  await client.connect(transport);
  onTestFinished(() => client.close());
  return client;
}

async function clientOf(list, call = ({ name }) => ({ content: [text(name)] })) {
  const server = new Server({ name: "test", version: "1.0.0" }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, ({ params }) => list(params?.cursor));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal }) => call(params, signal));
  const [near, far] = InMemoryTransport.createLinkedPair();
  await server.connect(far);
  return connect(near);
}

beforeAll(() => init());

describe("a client of the official SDK", () => {
  test("reads and writes through the filesystem server, within what the script declares", async () => {
    const folder = scratchFolder({ "in.txt": "café" });
    const server = path.join(root, "node_modules/@modelcontextprotocol/server-filesystem/dist/index.js");
    const mcp = await connect(
      new StdioClientTransport({ command: process.execPath, args: [server, folder], stderr: "ignore" }),
    );
    const copy =
      'write_file({ path: "{folder}/out.txt", content: upper(read_text_file("{folder}/in.txt")["content"]) })';
    const options = { mcp, globals: { folder } };
    const written = () => readFileSync(path.join(folder, "out.txt"), "utf8");

    expect((await execute(`needs read_text_file\n${copy}`, options)).error).toMatchObject({ code: "undeclared" });
    expect(written).toThrow("ENOENT");
    expect((await execute(`needs read_text_file, write_file\n${copy}`, options)).error).toBeNull();
    expect(written()).toBe("CAFÉ");

    const missing = await execute('needs read_text_file\nread_text_file("{folder}/none.txt")', options);
    expect(missing.error).toMatchObject({ code: "native-failed", message: expect.stringContaining("ENOENT") });
  });

  test("has the tools of every page", async () => {
    const pages = { a: { tools: [], nextCursor: "b" }, b: { tools: [tool("two")] } };
    const mcp = await clientOf((cursor) => pages[cursor] ?? { tools: [tool("one")], nextCursor: "a" });
    expect((await execute("needs one, two\nreport [one(), two()]", { mcp })).value).toEqual(["one", "two"]);
  });

  test("can't be paged for ever", async () => {
    const circle = await clientOf((cursor) => ({ tools: [], nextCursor: cursor === "a" ? "b" : "a" }));
    const endless = await clientOf((cursor = "0") => ({ tools: [], nextCursor: String(Number(cursor) + 1) }));
    await expect(listMcpTools(circle)).rejects.toThrow("one cursor twice");
    await expect(listMcpTools(endless)).rejects.toThrow("over 1000 pages");
  });

  test("stops listing when the signal aborts", async () => {
    const controller = new AbortController();
    const client = await clientOf(() => new Promise(() => controller.abort(new Error("enough"))));
    await expect(listMcpTools(client, { signal: controller.signal })).rejects.toThrow("enough");
  });

  test("is told the call's id, and that a call is given up", async () => {
    const call = vi.fn(() => new Promise(() => {}));
    const mcp = await clientOf(() => ({ tools: [tool("slow")] }), call);
    const approve = vi.fn(() => true);
    await execute("needs slow\nslow()", { mcp, approve, policy: { slow: { timeoutMs: 20, confirm: true } } });
    const [[{ _meta }, signal]] = call.mock.calls;
    expect(_meta["myxo/callId"]).toBe(approve.mock.calls[0][0].callId);
    await vi.waitFor(() => expect(signal.aborted).toBe(true));
  });

  test("is listed once for `check` and `plan`", async () => {
    const mcp = await listMcpTools(await clientOf(() => ({ tools: [tool("pay-out", "to", "cents")] })));
    const options = { mcp, policy: { pay_out: { meter: { field: "cents" }, total: 500 } } };
    const source = 'needs pay_out\npay_out({ to: "a", cents: 5 })';
    expect(check(source, options)).toEqual([]);
    expect(plan(source, options).bounds.pay_out.value).toBe(500);
  });

  test("has the type that `mcp` takes", async () => {
    const cwd = scratchProject({
      "host.mts": `import type { Client } from "@modelcontextprotocol/sdk/client/index.js";
        import type { Client as Client2 } from "@modelcontextprotocol/client";
        import type { McpClient } from "myxo-wasm";
        export const accept = (client: Client | Client2): McpClient => client;`,
    });
    const flags = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext"];
    const tsc = path.join(root, "node_modules/typescript/bin/tsc");
    expect(await node([tsc, ...flags, "host.mts"], { cwd })).toMatchObject({ stdout: "", status: 0 });
  });
});

describe("names", () => {
  test.each([
    ["get_user", "get_user"],
    ["get-user", "get_user"],
    ["files.read/all", "files_read_all"],
    ["é🙂x", "__x"],
    ["2fa", "mcp_2fa"],
    ["report", "mcp_report"],
    ["find", "mcp_find"],
    ["PI", "mcp_PI"],
    ["", "mcp_"],
    ["__proto__", "__proto__"],
    ["constructor", "constructor"],
  ])("%j is %s", async (name, mapped) => {
    const mcp = serving((called) => called, tool(name));
    const result = await execute(`needs ${mapped}\nreport ${mapped}()`, { mcp, allow: [mapped] });
    expect(result).toMatchObject({ error: null, value: name, audit: [{ cap: mapped }] });
  });

  test("tools that would share a name each get one, and a real name is kept", async () => {
    const mcp = serving(
      (name) => name,
      ...["天气", "翻译", "get-user", "get_user", "get_user"].map((name) => tool(name)),
    );
    const names = ["mcp__5929__6c14__", "mcp__7ffb__8bd1__", "mcp_get_2d_user_", "get_user"];
    const { value } = await execute(`needs ${names}\nreport [${names.map((name) => `${name}()`)}]`, { mcp });
    expect(value).toEqual(["天气", "翻译", "get-user", "get_user"]);
  });

  test("a tool that had to give up its name doesn't escape the terms under it", async () => {
    const mcp = serving(() => 1, tool("pay-out"), tool("pay.out"), tool("ping"));
    const options = { mcp, policy: { pay_out: { confirm: true } } };
    expect((await execute("needs mcp_pay_2d_out_\nmcp_pay_2d_out_()", options)).ok).toBe(false);
    expect(mcp.call).not.toHaveBeenCalled();
    expect((await execute("needs ping\nreport ping()", options)).value).toBe(1);
  });

  test("a second tool of that name does not bring back one that a native replaced", async () => {
    const options = { mcp: serving(() => 1, tool("a.b"), tool("a-b")), natives: { a_b: () => 2 } };
    expect((await execute("needs mcp_a_2e_b_\nmcp_a_2e_b_()", options)).error.code).toBe("ungranted");
  });

  test("a name that is too long, or is a global's, costs the other tools nothing", async () => {
    const mcp = serving(() => 1, tool("a".repeat(256)), tool("ticket"), tool("ping"));
    expect((await execute("needs ping\nreport ping() + ticket", { mcp, globals: { ticket: 2 } })).value).toBe(3);
  });

  test("a native takes the place of a tool with its name", async () => {
    const options = { mcp: serving(() => 1, tool("get-user")), natives: { get_user: () => 2 } };
    expect((await execute("needs get_user\nreport get_user()", options)).value).toBe(2);
  });

  test("a tool outside `allow` does not exist", async () => {
    const mcp = serving(() => 1, tool("read"), tool("wipe"));
    expect((await execute("needs wipe\nwipe()", { mcp, allow: ["read"] })).ok).toBe(false);
    expect(mcp.call).not.toHaveBeenCalled();
  });
});

test("a connection that closes during a call leaves its outcome unknown, so it is not made again", async () => {
  const served = vi.fn(() => new Promise(() => void client.close()));
  const client = await clientOf(() => ({ tools: [tool("pay")] }), served);
  const { audit } = await execute("needs pay\nreinforce 2 times { attempt { pay() } rescue e { } }", { mcp: client });
  expect([audit.map(({ outcome }) => outcome), served.mock.calls.length]).toEqual([["unknown", "refused"], 1]);
});

describe("arguments", () => {
  const echo = () => serving((_, args) => args, tool("pay", "cents"), tool("ping"));
  const attempt = (line, options) => execute(`needs pay, ping\nreport ${line}`, { mcp: echo(), ...options });

  test("are one mesh, or one bare value for the first required property", async () => {
    expect((await attempt('[pay({ cents: 1, to: "a" }), pay(5), pay([5]), ping()]')).value).toEqual([
      { cents: 1, to: "a" },
      { cents: 5 },
      { cents: [5] },
      {},
    ]);
    expect((await attempt("ping(1)")).error.message).toContain("pass a mesh");
  });

  test("must fit the tool's schema", async () => {
    const mcp = echo();
    const { audit } = await attempt('pay({ to: "a" })', { mcp });
    expect(audit).toMatchObject([{ outcome: "refused", error: expect.stringContaining('required property "cents"') }]);
    expect(mcp.call).not.toHaveBeenCalled();
  });

  test.each([
    [{ field: "cents" }, "pay(900)", "over-max"],
    [{ field: "cents" }, 'pay({ cents: "900" })', "bad-amount"],
    [{ field: "cents" }, "pay([{ cents: 900 }])", "bad-amount"],
    [{ field: "cents" }, "pay({ cents: 900 })", "over-max"],
    [{ field: "cents" }, "pay({ cents: 1 }, { cents: 900 })", "bad-amount"],
    ["value", "pay({ cents: 900 })", "bad-amount"],
    ["value", "pay(900)", "over-max"],
    ["value", "pay(1, { cents: 900 })", "bad-arguments"],
  ])("no amount slips past the meter %j in %s", async (meter, line, code) => {
    const mcp = echo();
    expect((await attempt(line, { mcp, policy: { pay: { meter, max: 10 } } })).error.code).toBe(code);
    expect(mcp.call).not.toHaveBeenCalled();
  });
});

describe("arguments by position", () => {
  const mcp = serving((_, args) => args, tool("send", "to", "cents"));
  const attempt = (line, send = {}) => execute(`needs send\nreport ${line}`, { mcp, policy: { send } });
  const byCents = { meter: { field: "cents" }, max: 10 };

  test("fill the required properties, and the meter finds its field", async () => {
    expect(await attempt('send("a", 5)', byCents)).toMatchObject({
      value: { to: "a", cents: 5 },
      audit: [{ amount: 5 }],
    });
  });

  test.each([
    ["send(1, 900)", byCents, "over-max"],
    ["send({ cents: 1 }, 900)", byCents, "over-max"],
    ["send(1, 1, 900)", byCents, "bad-arguments"],
    ["send(1, 900)", { max: 10 }, "bad-arguments"],
    ["send(1, 900)", { meter: { field: "tip" }, max: 10 }, "bad-amount"],
  ])("%s under %j is refused", async (line, terms, code) => {
    expect((await attempt(line, terms)).error.code).toBe(code);
  });

  test("a script's own bound does not measure an argument that may not be the amount", async () => {
    expect((await execute("needs send(max 10)\nsend(1, 900)", { mcp })).error.code).toBe("bad-amount");
  });

  test.each([
    ["send()", true],
    ['send("a")', true],
    ['send("a", 1, 2)', true],
    ['send("a", 1)', false],
    ['"a" | send(1)', false],
    ["send(args)", false],
  ])("`check` knows whether %s is miscounted", (line, isWrong) => {
    const codes = check(`needs send\n${line}`, { mcp, globals: { args: {} } }).map(({ code }) => code);
    expect(codes).toEqual(isWrong ? ["argument-count"] : []);
  });
});

describe("results", () => {
  const image = { type: "image", data: "AA==", mimeType: "image/png" };

  test.each([
    ["structured content wins", { content: [text("1")], structuredContent: { n: 1 } }, { n: 1 }],
    ["text stays text", { content: [text('{"n":1}'), text("more")] }, '{"n":1}\nmore'],
    ["other content comes as its blocks", { content: [text("see"), image] }, [text("see"), image]],
    ["plain data comes as it is", { content: ["a"] }, { content: ["a"] }],
  ])("%s", async (_, result, value) => {
    const source = "needs get\nreport get()";
    expect(run(source, { mcp: serving(() => result, tool("get")) })).toEqual(value);
    expect((await execute(source, { mcp: serving(async () => result, tool("get")) })).value).toEqual(value);
  });

  test("`isError` is an error that the script can rescue", async () => {
    const mcp = serving(() => ({ isError: true, content: [text("no stock")], structuredContent: {} }), tool("get"));
    const { value, audit } = await execute('needs get\nattempt { get() } rescue err { report err["message"] }', {
      mcp,
    });
    expect([value, audit[0].outcome]).toEqual(["`get` failed: no stock", "failed"]);
  });
});
