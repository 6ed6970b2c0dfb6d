// The gateway beside a direct connection to the same servers, over stdio: time, bytes that reach the model, and memory.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { root } from "../../build/commands.mjs";
import { summarize } from "../measure.mjs";
import { formatMicroseconds, printHeader, printRow } from "../table.mjs";

const CALLS = 200;
const ROWS = 10_000;
const RUNS = 10_000;

const READ = 'files_read_text_file(path="note.txt")';
const TOTAL = `sum(int(row["cents"]) for row in from_csv(files_read_text_file(path="rows.csv")["content"]) if row["region"] == "north")`;

async function connect(args) {
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: "ignore" }));
  return client;
}

/** Gives the server's arguments, the config, and what TOTAL must give. */
function prepare(folder) {
  const files = path.join(folder, "files");
  const rows = Array.from({ length: ROWS }, (_, id) => [
    id,
    ["north", "south", "east"][id % 3],
    `Customer ${id}`,
    id % 997,
  ]);
  mkdirSync(files);
  writeFileSync(path.join(files, "note.txt"), "hello");
  writeFileSync(path.join(files, "rows.csv"), ["id,region,name,cents", ...rows].join("\n"));
  const args = [path.join(root, "node_modules/@modelcontextprotocol/server-filesystem/dist/index.js"), files];
  const policy = { files_read_text_file: { confirm: false, idempotent: true } };
  const config = path.join(folder, "myxo.json");
  writeFileSync(
    config,
    JSON.stringify({ mcpServers: { files: { command: process.execPath, args } }, policy, store: "store.db" }),
  );
  return { args, config, total: rows.reduce((sum, [, region, , cents]) => sum + (region === "north" ? cents : 0), 0) };
}

async function run(gateway, source, expected) {
  const [{ text }] = (await gateway.callTool({ name: "run", arguments: { source, language: "python" } })).content;
  if (JSON.parse(text).value !== expected) throw new Error(`The gateway gave ${text}`);
  return text;
}

const read = async (direct, file) =>
  (await direct.callTool({ name: "read_text_file", arguments: { path: file } })).content[0].text;

async function repeat(times, work) {
  for (let i = 0; i < times; i++) await work();
}

async function reportTime(direct, gateway, { warmUp, timed }) {
  const ways = {
    direct: () => repeat(CALLS, () => read(direct, "note.txt")),
    "one a script": () => repeat(CALLS, () => run(gateway, `${READ}["content"]`, "hello")),
    "in one script": () => run(gateway, `sum(len(${READ}["content"]) for _ in range(${CALLS}))`, 5 * CALLS),
  };
  const times = new Map(Object.keys(ways).map((name) => [name, []]));
  for (let round = -warmUp; round < timed; round++) {
    for (const [name, work] of Object.entries(ways)) {
      const startedAt = performance.now();
      await work();
      if (round >= 0) times.get(name).push((performance.now() - startedAt) / CALLS);
    }
  }
  printHeader("A read-only call", "µs", "over direct");
  const base = summarize(times.get("direct")).median;
  for (const [name, each] of times)
    printRow(name, formatMicroseconds(summarize(each)), (summarize(each).median / base).toFixed(2));
}

async function reportBytes(direct, gateway, total) {
  const listOf = async (client) => JSON.stringify((await client.listTools()).tools);
  const found = await gateway.callTool({ name: "find", arguments: { query: "read a text file" } });
  const row = (name, ...texts) => printRow(name, ...texts.map((text) => String(Buffer.byteLength(text))));
  printHeader(`${ROWS} rows`, "tool list B", "search B", "result B");
  row("direct", await listOf(direct), "", await read(direct, "rows.csv"));
  row("gateway", await listOf(gateway), found.content[0].text, await run(gateway, TOTAL, total));
}

async function reportMemory(gateway) {
  printHeader("After more runs", "resident MB");
  for (let runs = RUNS / 5; runs <= RUNS; runs += RUNS / 5) {
    await repeat(RUNS / 5, () => run(gateway, `${READ}["content"]`, "hello"));
    const kilobytes = execFileSync("ps", ["-o", "rss=", "-p", String(gateway.transport.pid)], { encoding: "utf8" });
    printRow(String(runs), (kilobytes / 1024).toFixed(0));
  }
}

export async function reportGateway({ rounds }) {
  const folder = mkdtempSync(path.join(tmpdir(), "myxo-bench-"));
  const { args, config, total } = prepare(folder);
  const direct = await connect(args);
  const gateway = await connect([path.join(root, "dist/tools/cli/main.js"), "serve", "--config", config]);
  try {
    await reportTime(direct, gateway, rounds);
    await reportMemory(gateway);
    await reportBytes(direct, gateway, total);
  } finally {
    await Promise.all([direct.close(), gateway.close()]);
    rmSync(folder, { recursive: true });
  }
}
