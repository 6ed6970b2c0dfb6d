// The README's config in front of the reference servers, driven by the official client.
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect } from "vitest";

import { BLOCKS } from "../docs/pages.mjs";
import { root, scratchFolder } from "../embedding/support.mjs";
import { overStdio } from "./support.mjs";

const SCRIPT = `
names = files_read_text_file(path="names.txt")["content"].split()
memory_create_entities(entities=[{"name": name, "entityType": "plant", "observations": []} for name in names])
everything_echo(message=f"{len(names)} saved")
`;

/** `myxo` is the program and its first arguments. */
export async function expectRealServersWork(myxo) {
  const home = scratchFolder({ "notes/names.txt": "fern\nmoss\n" });
  const config = JSON.parse(BLOCKS.find((block) => block.path === "README.md" && block.language === "json").source);
  config.mcpServers.everything = { args: ["-y", "@modelcontextprotocol/server-everything"] };
  config.policy.everything_echo = { confirm: false };
  // `npx` would fetch what the checkout already has.
  for (const server of Object.values(config.mcpServers)) {
    const [, name, ...args] = server.args;
    Object.assign(server, {
      command: process.execPath,
      args: [path.join(root, "node_modules", name, "dist/index.js"), ...args],
    });
  }
  const memory = path.join(scratchFolder({ "memory.jsonl": "" }), "memory.jsonl");
  config.mcpServers.memory.env = { MEMORY_FILE_PATH: memory };
  writeFileSync(path.join(home, "myxo.json"), JSON.stringify(config));

  const asked = [];
  const onElicit = ({ message }) => {
    asked.push({ message, saved: readFileSync(memory, "utf8") });
    return { action: "accept", content: { approve: true } };
  };
  const gateway = await overStdio(path.join(home, "myxo.json"), {
    myxo,
    onElicit,
    env: { XDG_STATE_HOME: scratchFolder() },
  });
  expect(await gateway.text("find", { query: "read a text file" })).toMatch(/^- files_read_text_file\(\{ path: string/);
  expect(await gateway.python(SCRIPT)).toMatchObject({ status: "done", value: "Echo: 2 saved" });
  expect(asked).toEqual([{ message: expect.stringMatching(/memory_create_entities[^]*fern/), saved: "" }]);
  expect(readFileSync(memory, "utf8")).toMatch(/fern[^]*moss/);
}
