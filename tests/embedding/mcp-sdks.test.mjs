// Both versions of the official MCP SDK, against a server that answers with whatever JSON a test gives it.
import { Client as Client2 } from "@modelcontextprotocol/client";
import { Client as Client1 } from "@modelcontextprotocol/sdk/client/index.js";
import { execute, listMcpTools } from "myxo-wasm";
import { describe, expect, onTestFinished, test, vi } from "vitest";

const tool = (name, more) => ({ name, inputSchema: { type: "object" }, ...more });

describe.each([
  [1, Client1],
  [2, Client2],
])("version %i", (_, Client) => {
  /** `list` gives a page or an error's code. A call of `slow` is never answered. */
  async function connect(list) {
    const heard = [];
    const answers = {
      initialize: ({ protocolVersion }) => ({
        protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: "test", version: "1" },
      }),
      "tools/list": (params) => list(params?.cursor),
      "tools/call": ({ name }) => name !== "slow" && { content: [{ type: "text", text: name }] },
    };
    const transport = {
      start: async () => {},
      close: async () => transport.onclose(),
      async send({ id, method, params }) {
        heard.push(method);
        const result = answers[method]?.(params);
        const answer = typeof result === "number" ? { error: { code: result, message: "No" } } : { result };
        if (result) queueMicrotask(() => transport.onmessage({ jsonrpc: "2.0", id, ...answer }));
      },
    };
    const client = new Client({ name: "test", version: "1" });
    await client.connect(transport);
    onTestFinished(() => client.close());
    return { client, heard };
  }

  test("a timeout cancels the call", async () => {
    const { client, heard } = await connect(() => ({ tools: [tool("slow")] }));
    const { audit } = await execute("needs slow\nslow()", { mcp: client, policy: { slow: { timeoutMs: 20 } } });
    expect(audit[0].outcome).toBe("unknown");
    await vi.waitFor(() => expect(heard).toContain("notifications/cancelled"));
  });

  test("a connection that closes leaves the outcome unknown", async () => {
    const { client, heard } = await connect(() => ({ tools: [tool("slow")] }));
    const running = execute("needs slow\nslow()", { mcp: client });
    await vi.waitFor(() => expect(heard).toContain("tools/call"));
    await client.close();
    expect((await running).audit[0].outcome).toBe("unknown");
  });

  const first = { tools: [tool("one")], nextCursor: "" };
  test.each([
    ["another page", { tools: [tool("two")] }, ["one", "two"]],
    ["the same page", first, ["one"]],
    ["an error", -32602, ["one"]],
  ])("an empty cursor is followed, to %s", async (_, next, names) => {
    const { client } = await connect((cursor) => (cursor === "" ? next : first));
    expect((await listMcpTools(client)).tools.map(({ name }) => name)).toEqual(names);
  });

  test.each([
    tool("odd", { inputSchema: {} }),
    tool("odd", { inputSchema: null, description: null }),
    tool("odd", { outputSchema: { type: "object", properties: { a: { $ref: "#/none" } } } }),
    tool(7),
    null,
  ])("the tool %j costs the others nothing", async (odd) => {
    const { client } = await connect(() => ({ tools: [odd, tool("ping")] }));
    expect(await execute("needs ping\nreport ping()", { mcp: client })).toMatchObject({ error: null, value: "ping" });
  });
});
