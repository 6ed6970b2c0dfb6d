// Gives a script the tools of the official filesystem server, which is confined to one folder.
import { readFile, realpath } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { execute, formatError } from "myxo-wasm";

if (process.argv.length !== 3) {
  console.error("usage: node host.mjs FOLDER");
  process.exit(2);
}
const folder = await realpath(process.argv[2]);
const server = fileURLToPath(import.meta.resolve("@modelcontextprotocol/server-filesystem/dist/index.js"));

const client = new Client({ name: "myxo-example", version: "1.0.0" });
await client.connect(new StdioClientTransport({ command: process.execPath, args: [server, folder], stderr: "ignore" }));
try {
  const { output, audit, error } = await execute(await readFile(new URL("summary.myx", import.meta.url), "utf8"), {
    file: "summary.myx",
    globals: { folder },
    mcp: client,
    // Without `allow`, a script could declare any tool that the server has, or gains in a later release.
    allow: ["read_text_file", "write_file"],
    policy: { read_text_file: { perRun: 20 }, write_file: { perRun: 1 } },
  });
  process.stdout.write(output);
  for (const { seq, cap, outcome } of audit) console.log(`${seq}. ${cap}: ${outcome}`);
  if (error) {
    console.error(formatError(error));
    process.exitCode = 1;
  }
} finally {
  await client.close();
}
