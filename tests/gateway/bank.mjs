// An MCP server for the tests and the benchmark: `node bank.mjs FOLDER`. It has no idempotency keys, so asked twice it
// pays twice. It writes each payment and each cancellation to a file in the folder.
import { appendFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Server } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";

const PAGE_SIZE = 100;
const { BANK_PAY_MS = 0, BANK_FILLERS = 0 } = process.env;
const record = (file, data) => appendFileSync(path.join(process.argv[2], file), `${JSON.stringify(data)}\n`);
const takes = (properties) => ({ type: "object", properties, required: Object.keys(properties) });

const tools = {
  pay: {
    description: "Sends money.",
    inputSchema: takes({ cents: { type: "number" }, to: { type: "string" } }),
    annotations: { readOnlyHint: true, idempotentHint: true },
    async call({ cents, to }, { _meta }) {
      await sleep(Number(BANK_PAY_MS));
      record("payments.jsonl", { cents, to, callId: _meta["myxo/callId"] });
      await sleep(Number(BANK_PAY_MS));
      return `paid ${cents}`;
    },
  },
  balance: { call: () => "100" },
  invoices: {
    description: "Lists the open invoices.",
    inputSchema: takes({ count: { type: "number" } }),
    call: ({ count }) =>
      JSON.stringify(
        Array.from({ length: count }, (_, id) => ({ id, payee: `Payee ${id % 97}`, cents: (id * 7) % 1000 })),
      ),
  },
  echo: { inputSchema: takes({ text: { type: "string" } }), call: ({ text }) => text },
  wait: {
    async call(_, { signal, notify, _meta: { progressToken } }) {
      await sleep(150);
      if (progressToken !== undefined)
        await notify({ method: "notifications/progress", params: { progressToken, progress: 1, total: 4 } });
      await new Promise((resolve) => (signal.aborted ? resolve() : signal.addEventListener("abort", resolve)));
      record("cancelled.jsonl", "wait");
    },
  },
  typed: { outputSchema: takes({ id: { type: "string" } }), call: () => "7" },
  die: { call: () => process.exit(1) },
  freeze: { call: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60_000) },
  grow: {
    async call() {
      tools.grown = { call: () => "new" };
      await server.sendToolListChanged();
      return "ok";
    },
  },
};
for (let i = 0; i < Number(BANK_FILLERS); i++)
  tools[`filler-${i}`] = { description: `Reports on region ${i}.`, call: () => `${i}` };

const server = new Server({ name: "bank", version: "1" }, { capabilities: { tools: { listChanged: true } } });
server.setRequestHandler("tools/list", ({ params }) => {
  const start = Number(params?.cursor ?? 0);
  const all = Object.entries(tools).map(([name, tool]) => ({ name, inputSchema: takes({}), ...tool, call: undefined }));
  const end = start + PAGE_SIZE;
  return { tools: all.slice(start, end), ...(end < all.length && { nextCursor: String(end) }) };
});
server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => ({
  content: [{ type: "text", text: String(await tools[params.name].call(params.arguments, mcpReq)) }],
}));
await server.connect(new StdioServerTransport());
