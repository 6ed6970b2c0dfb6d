// The gateway over Streamable HTTP, for each era of client.
import { request } from "node:http";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as FirstTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, onTestFinished, test } from "vitest";

import { addressOf, bankConfig, connectTo, overStdio } from "./support.mjs";

const TOKEN = "a-token-for-these-tests";
const headers = { authorization: `Bearer ${TOKEN}` };
const serve = async ({ file }) =>
  new URL(await addressOf(["serve", "--config", file, "--http", "0"], { MYXO_TOKEN: TOKEN }));

test.for(["legacy", "auto"])("a %s client runs a script, and is asked for approval", async (mode) => {
  const transport = new StreamableHTTPClientTransport(await serve(bankConfig()), { requestInit: { headers } });
  const { python } = await connectTo(transport, {
    mode,
    onElicit: () => ({ action: "accept", content: { approve: true } }),
  });
  expect(await python("bank_balance()")).toMatchObject({ status: "done", value: "100" });
});

test("a client of the SDK's first version works", async () => {
  const client = new Client({ name: "test", version: "1" });
  onTestFinished(() => client.close());
  await client.connect(new FirstTransport(await serve(bankConfig()), { requestInit: { headers } }));
  expect((await client.callTool({ name: "run", arguments: { source: "report 6 * 7" } })).content[0].text).toContain(
    '"value":42',
  );
});

test("it listens on loopback, and refuses a wrong token, origin or host", async () => {
  const url = await serve(bankConfig());
  const statusWith = (given) =>
    new Promise((resolve) =>
      request(url, { method: "POST", headers: given }, (reply) => resolve(reply.resume().statusCode)).end(),
    );
  expect(url.hostname).toBe("127.0.0.1");
  expect(await statusWith({})).toBe(401);
  expect(await statusWith({ authorization: `Bearer ${TOKEN}x` })).toBe(401);
  for (const origin of ["https://example.com", "null", "http://127.0.0.1:1"])
    expect(await statusWith({ ...headers, origin })).toBe(403);
  expect(await statusWith({ ...headers, host: "example.com" })).toBe(403);
});

test("a server at a `url` is reached with its headers", async () => {
  const url = await serve(bankConfig());
  const mcpServers = { inner: { url, headers: { authorization: "Bearer ${INNER}" } } };
  const outer = bankConfig({ mcpServers, policy: { inner_run: { confirm: false } } });
  const { python } = await overStdio(outer.file, { env: { INNER: TOKEN } });
  expect(await python('import json\njson.loads(inner_run(source="report 7"))["value"]')).toMatchObject({ value: 7 });
});
