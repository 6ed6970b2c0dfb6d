// Runs the hosts in examples/hosts/ as their README says. The refund example has a file of its own.
import { readFileSync } from "node:fs";
import path from "node:path";
import { parse } from "csv-parse/sync";
import { verify } from "myxo-wasm";
import { describe, expect, test } from "vitest";

import { node, root, scratchFolder } from "./support.mjs";

const inExample = (...names) => path.join(root, "examples/hosts", ...names);
const host = (name, args, env) =>
  node(["host.mjs", ...args], { cwd: inExample(name), env: { ...process.env, ...env } });

describe("intent routing", () => {
  test("routes by the most cues, and pages only for an incident", async () => {
    const messages = ["I was charged twice", "The site is DOWN", "Refund? My login is locked", '" page("x") "'];
    const { stdout, stderr } = await host("intent-routing", messages);
    expect(stderr).toBe("");
    expect(stdout.split("\n")).toEqual([
      'billing: "I was charged twice"',
      'paged: "The site is DOWN"',
      'incidents: "The site is DOWN"',
      'accounts: "Refund? My login is locked"',
      'general: "\\" page(\\"x\\") \\""',
      "",
    ]);
  });
});

describe("end of day", () => {
  const sales = readFileSync(inExample("end-of-day/sales.jsonl"), "utf8");
  const readJson = (folder, name) => JSON.parse(readFileSync(path.join(folder, name), "utf8"));
  const runIn = (folder) => host("end-of-day", [path.join(folder, "sales.jsonl"), folder], { RECEIPT_KEY: "secret" });

  test.each([
    ["as it is", sales],
    ["with a byte-order mark and CRLF", `\uFEFF${sales.replaceAll("\n", "\r\n")}`],
  ])("totals the sample %s", async (_, text) => {
    const folder = scratchFolder({ "sales.jsonl": text });
    const { stdout, stderr } = await runIn(folder);
    expect(stderr).toBe("");
    expect(stdout).toContain("publish: at most 1 call(s)");
    expect(stdout).toContain("3 shops, 2 rows set aside");
    const report = readJson(folder, "report.json");
    expect(report).toMatchObject({
      cents: 9890,
      shops: [
        { shop: "Old Town", cents: 4800 },
        { shop: "Station", cents: 3100 },
        { shop: "Harbour", cents: 1990 },
      ],
      rejected: [{ row: 5, reason: "cents is not a number" }, { row: 7 }],
    });
    expect(await verify(readJson(folder, "receipt.json"), "secret", { subject: "sales.jsonl" })).toMatchObject({
      audit: [{ cap: "read_sales" }, { cap: "publish", args: [report] }],
    });
  });

  test("a run that fails still leaves a receipt", async () => {
    const folder = scratchFolder();
    expect(await runIn(folder)).toMatchObject({ status: 1, stderr: expect.stringContaining("`read_sales` failed") });
    const { audit } = await verify(readJson(folder, "receipt.json"), "secret", { subject: "sales.jsonl" });
    expect(audit).toMatchObject([{ cap: "read_sales", outcome: "failed" }]);
  });
});

describe("late refunds", () => {
  const cwd = inExample("late-refunds");

  /** Worked out with no help from the engine. */
  function owedByCustomer() {
    const csv = readFileSync(path.join(cwd, "tickets.csv"));
    const tickets = parse(csv, {
      bom: true,
      delimiter: ";",
      from_line: 2,
      skip_empty_lines: true,
      skip_records_with_empty_values: true,
    });
    expect(tickets).toHaveLength(500);
    const owed = new Map();
    for (const [, customer, opened, closed, days, amount] of tickets) {
      if (Date.parse(closed || "2025-04-01") <= Date.parse(opened) + days * 86_400_000) continue;
      const name = customer.trim().toLowerCase();
      owed.set(name, (owed.get(name) ?? 0) + Number(amount.replace(",", "")));
    }
    return [...owed];
  }

  test("totals the late tickets by customer, and asks only about the large refunds", async () => {
    const journal = path.join(scratchFolder(), "run.json");
    const command = [
      path.join(root, "dist/tools/cli/main.js"),
      "refunds.myx",
      "--host",
      "host.mjs",
      "--journal",
      journal,
      "--json",
    ];
    const go = async (...flags) => JSON.parse((await node([...command, ...flags], { cwd })).stdout);
    const asked = [];
    let result = await go();
    for (; result.pending; result = await go("--approve", String(result.pending.seq)))
      asked.push(result.pending.amount);

    const owed = owedByCustomer();
    expect(result.audit.slice(1).map(({ args: [cents, name] }) => [name, cents])).toEqual(owed);
    expect(asked).toEqual(owed.map(([, cents]) => cents).filter((cents) => cents > 100_000));
    expect([asked.length, parse(result.value).length]).toEqual([2, 1 + owed.length]);
    expect(readFileSync(path.join(cwd, "refunds.myx"), "utf8").split("\n").length).toBeLessThan(30);
  });
});

describe("MCP", () => {
  test("a script reads a file through the filesystem server, and is refused a write that it didn't declare", async () => {
    const list = readFileSync(inExample("mcp/notes/shopping.txt"), "utf8");
    const folder = scratchFolder({ "shopping.txt": list });
    const { stdout, stderr } = await host("mcp", [folder]);
    expect(stderr).toBe("");
    expect(stdout.split("\n")).toEqual([
      "3 items: oats, agar, blotting paper",
      "`write_file` is refused: the script does not declare it",
      "1. read_text_file: done",
      "2. write_file: refused",
      "",
    ]);
    expect(readFileSync(path.join(folder, "shopping.txt"), "utf8")).toBe(list);
  });
});
