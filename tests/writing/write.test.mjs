// `write` and `fix`, with a scripted model.
import { execute } from "myxo-wasm";
import { fix, promptFor, scriptIn, write } from "myxo-wasm/ai";
import { describe, expect, test, vi } from "vitest";

import { scriptedModels } from "../lc/scripted.mjs";
import { block } from "./endpoint.mjs";

const kindsOf = ({ attempts }) => attempts.map(({ problem }) => problem?.kind ?? "ok");

/** `told(n)` is the last message of request n. */
async function modelThatSays(...replies) {
  const models = scriptedModels(replies);
  const { requests } = models;
  return { model: await models.load("tiny"), requests, told: (index) => requests[index].messages.at(-1).content };
}

describe("write", () => {
  test("makes the prompt and the grammar from the same options", async () => {
    const options = { natives: { ping: () => null } };
    const { model, requests, told } = await modelThatSays(block("needs ping\nping()"));
    expect(await write("Ping once.", { model, ...options })).toMatchObject({
      ok: true,
      source: "needs ping\nping()\n",
    });
    expect(requests).toHaveLength(1);
    const prompt = await promptFor(options);
    const [system, ...lesson] = requests[0].messages.slice(0, -1);
    const examples = lesson.map(({ content }) => `\n${content}\n`).join("");
    const hostPart = told(0).replace("\nTask: Ping once.", "");
    expect(`${system.content}\n## Examples\n${examples}\n## This host\n${hostPart}`).toBe(prompt);
    expect(lesson.map(({ role }) => role).join(" ")).toMatch(/^(user assistant ?){10,}$/);
    expect(requests[0].grammar).toContain('capability ::= "ping"\n');
    expect(told(0)).toContain("Ping once.");
  });

  test("sends no grammar if it is turned off, or the model takes none", async () => {
    const { model, requests } = await modelThatSays("emit 1");
    await write("Emit 1.", { model, grammar: false });
    await write("Emit 1.", { model: { ...model, supportsGrammar: false } });
    expect(requests.map(({ grammar }) => grammar)).toEqual([undefined, undefined]);
  });

  test("feeds back the latest error with its hint, reports each step, and adds up the usage", async () => {
    const { model, requests, told } = await modelThatSays(block("seed a 1"), block("len(1, 2)"), block("emit 1"));
    const events = [];
    const written = await write("Emit 1.", { model, seed: 7, onEvent: ({ type, index }) => events.push(type + index) });
    expect(kindsOf(written)).toEqual(["syntax", "check", "ok"]);
    expect(told(1)).toContain("seed name = value");
    expect(told(2)).toContain("len(items)");
    expect(JSON.stringify(requests[2].messages.slice(1))).not.toContain("seed a 1");
    expect(requests.map(({ seed }) => seed)).toEqual([7, 8, 9]);
    expect(events).toEqual([0, 1, 2].flatMap((index) => [`attempt${index}`, `text${index}`, `judged${index}`]));
    expect(written.usage).toMatchObject({ promptTokens: 3, completionTokens: 6 });
  });

  test("starts afresh, and less predictably, once an error has been answered with the same script", async () => {
    const { model, requests, told } = await modelThatSays(block("emit nobody"));
    await write("Emit.", { model, maxRepairs: 3 });
    expect(told(1)).toContain("nobody");
    expect([told(2), told(3)]).toEqual(["Emit.", "Emit."]);
    expect(requests.map(({ temperature }) => temperature)).toEqual([0.2, 0.2, 0.7, 0.7]);
    expect(requests.map(({ repeatPenalty }) => repeatPenalty)).toEqual([1, 1, 1, 1]);
  });

  test.each([
    [undefined, 3],
    [0, 1],
    [4, 5],
  ])("with `maxRepairs` %s, gives up after %i attempts", async (maxRepairs, count) => {
    const { model, requests } = await modelThatSays(block("emit nobody"));
    expect(await write("Emit.", { model, maxRepairs })).toMatchObject({ ok: false, source: "emit nobody\n" });
    expect(requests).toHaveLength(count);
  });

  test.each([
    ["is cut off, though it parses", { text: "```myxo\nemit 1\n", truncated: true }, "truncated"],
    ["is cut off with no block", { text: "emit 1\n", truncated: true }, "truncated"],
    ["is cut off after its block", { text: `${block("emit 1")}\nThis scr`, truncated: true }, "ok"],
    ["has only a comment", block("# later"), "empty"],
    ["calls what it did not declare", block("ping()"), "ok"],
    ["calls what is not granted", block("needs upload\nupload()"), "check"],
  ])("a reply that %s", async (_, reply, kind) => {
    const { model } = await modelThatSays(reply);
    const options = { model, grammar: false, maxRepairs: 0, natives: { ping: () => null } };
    expect(kindsOf(await write("Emit 1.", options))).toEqual([kind]);
  });

  test("under the grammar, a line of backticks in a string does not end the script", async () => {
    const source = 'emit "a\n```\nb"';
    const { model } = await modelThatSays(block(source));
    expect(await write("Emit.", { model })).toMatchObject({ ok: true, source: `${source}\n` });
  });

  test("stops for its signal", async () => {
    const controller = new AbortController();
    const { model, requests } = await modelThatSays(() => (controller.abort(), block("emit nobody")));
    await expect(write("Emit.", { model, signal: controller.signal })).rejects.toMatchObject({ name: "AbortError" });
    expect(requests).toHaveLength(1);
  });

  test.each([
    [" ", {}, "task"],
    ["Emit.", { model: undefined }, "model"],
    ["Emit.", { maxRepairs: -1 }, "maxRepairs"],
    ["Emit.", { maxRepair: 1 }, "maxRepair"],
    ["Emit.", { tests: "test {" }, "`tests` must be Myxo"],
    ["Emit.", { standIns: { nobody: () => null } }, "nobody"],
  ])("refuses %j with %o before asking the model", async (task, options, words) => {
    const { model, requests } = await modelThatSays("emit 1");
    await expect(write(task, { model, ...options })).rejects.toThrow(words);
    expect(requests).toEqual([]);
  });
});

describe("the caller's tests", () => {
  const tests = 'test "doubles" { expect double(4) is 8 }';
  const RIGHT = "agent double(n) { report n * 2 }";

  test("a failure is fed back", async () => {
    const { model, told } = await modelThatSays(block("agent double(n) { report n + 2 }"), block(RIGHT));
    expect(kindsOf(await write("Double.", { model, tests }))).toEqual(["test", "ok"]);
    expect(told(1)).toMatch(/Failed "doubles".*8.*6/);
  });

  test.each([
    ["its own failing test", `${RIGHT}\ntest "mine" { expect dead }`, "ok"],
    ["its own test of the same name", 'agent double(n) { report 0 }\ntest "doubles" { expect live }', "test"],
    ["an early end", `${RIGHT}\nreport 1`, "test"],
    ["a last `report` with no value", `${RIGHT}\nreport`, "test"],
    ["an endless loop", `${RIGHT}\nreinforce live { }`, "test"],
  ])("a script with %s", async (_, source, kind) => {
    const { model } = await modelThatSays(block(source));
    expect(kindsOf(await write("Double.", { model, tests, maxRepairs: 0, maxSteps: 1000 }))).toEqual([kind]);
  });

  test("may be a function, which sees only scripts that pass the check", async () => {
    const { model, told } = await modelThatSays(block("emit nobody"), block("emit 1"), block("emit 2"));
    const judge = vi.fn(async (source) => ((await execute(source)).output === "2\n" ? undefined : "It must emit 2."));
    expect(kindsOf(await write("Emit 2.", { model, tests: judge }))).toEqual(["check", "test", "ok"]);
    expect(judge).toHaveBeenCalledTimes(2);
    expect(told(2)).toContain("It must emit 2.");
  });

  test("never reach a real native, an MCP tool or the host's callbacks", async () => {
    const real = vi.fn();
    const options = {
      natives: { pay: { call: real, confirm: true }, ping: real },
      mcp: { listTools: async () => ({ tools: [{ name: "erase", inputSchema: {} }] }), callTool: real },
      ...{ approve: real, output: real, onAudit: real, onJournal: real },
    };
    const scripts = ["pay(1)", "ping()", "erase({})"].map((call) => block(`needs pay, ping, erase\nemit 1\n${call}`));
    const { model } = await modelThatSays(...scripts);
    const { attempts } = await write("Act.", { model, tests: "", ...options });
    expect(attempts.map(({ problem }) => problem.message)).toEqual(Array(3).fill(expect.stringContaining("standIns")));
    expect(real).not.toHaveBeenCalled();
  });

  test("reach stand-ins, behind the host's ceilings", async () => {
    const [real, standIn] = [vi.fn(), vi.fn()];
    const { model, told } = await modelThatSays(block("needs pay\npay(9)"), block("needs pay\npay(5)"));
    const options = { model, tests: "", natives: { pay: { call: real, max: 5 } }, standIns: { pay: standIn } };
    expect(kindsOf(await write("Pay.", options))).toEqual(["test", "ok"]);
    expect(told(1)).toContain("max");
    expect(standIn.mock.calls.map(([args]) => args)).toEqual([[5]]);
    expect(real).not.toHaveBeenCalled();
  });
});

describe("fix", () => {
  test("shows the model the script and a run's error", async () => {
    const source = "emit 1 + [][0]";
    const { model, told } = await modelThatSays(block("emit 1"));
    const { error } = await execute(source);
    expect(await fix(source, error, { model })).toMatchObject({ ok: true, source: "emit 1\n" });
    expect(told(0)).toContain(block(source));
    expect(told(0)).toContain(error.message);
  });

  test("finds the fault itself, and reads a byte-order mark and CRLF as a clean file", async () => {
    const { model, told } = await modelThatSays(block("emit 1"));
    await fix("emit 0\nprint(1)\n", undefined, { model });
    await fix("\uFEFFemit 0\r\nprint(1)", undefined, { model });
    expect(told(0)).toContain("unknown pathway `print`");
    expect(told(1)).toBe(told(0));
  });

  test("does not ask about a script with no fault", async () => {
    const { model } = await modelThatSays();
    expect(await fix("emit 1", undefined, { model })).toMatchObject({ ok: true, source: "emit 1", attempts: [] });
  });

  test("does not take the same script for a fix", async () => {
    const { model } = await modelThatSays(block("emit 1"), block("emit 2"));
    expect(kindsOf(await fix("emit 1", "It must emit 2.", { model }))).toEqual(["unchanged", "ok"]);
  });
});

test.each([
  ["bare code", "emit 1"],
  ["a block in prose", "Here:\r\n```\r\nemit 1\r\n```\r\nOr:\n```\nemit 2\n```"],
  ["a block that is never closed", "```myxo\nemit 1"],
  ["the Myxo block after one of output", "```text\n42\n```\n```Myxo title=a\nemit 1\n```"],
  ["an unmarked block after one of output", "```json\n42\n```\n```\nemit 1\n```"],
  ["a block of tildes", "~~~myxo\nemit 1\n~~~"],
  ["a block in a list", "1. First:\n   - this\n     ```myxo\n     emit 1\n     ```"],
  ["a block in a quote", "> ```myxo\n> emit 1\n> ```"],
  ["a block in a tag", "<answer>\n```myxo\nemit 1\n```\n</answer>"],
  ["a block after thinking", "<think>\n```\nemit 2\n```</think>\n```myxo\nemit 1\n```"],
  ["a block after a lone closing tag", "```myxo\nemit 2\n```\nNo.</think>Here:\n```myxo\nemit 1\n```"],
  ["a block after a draft that was left open", "```myxo\nemit 2\n</think>\n\n```myxo\nemit 1\n```"],
  ["bare code after thinking", "[THINK]emit 2[/THINK]emit 1"],
])("scriptIn reads %s", (_, reply) => expect(scriptIn(reply)).toBe("emit 1\n"));

test.each(['emit "</think>"\n', 'emit "a\n</think>\n"\n', 'emit "\n```\n"\n', "emit 1 # </think>\n"])(
  "scriptIn keeps %j whole",
  (source) => expect(scriptIn(`~~~~myxo\n${source}~~~~`)).toBe(source),
);

describe("a reply that is cut off", () => {
  test.each([{ text: "", reasoned: true }, { text: "<think>Let me see" }])(
    "in its reasoning says so: %j",
    async (reply) => {
      const { model, requests, told } = await modelThatSays({ ...reply, truncated: true }, block("emit 1"));
      expect(kindsOf(await write("Emit 1.", { model }))).toEqual(["truncated", "ok"]);
      expect(told(1)).toContain("Reasoning used up");
      expect(told(1)).not.toContain("shorter");
      expect(requests.map(({ maxTokens }) => maxTokens)).toEqual([1024, 8192]);
    },
  );

  test("never raises a `maxTokens` that was given", async () => {
    const { model, requests } = await modelThatSays({ text: "", reasoned: true, truncated: true });
    await write("Emit 1.", { model, maxTokens: 99, maxRepairs: 1 });
    expect(requests.map(({ maxTokens }) => maxTokens)).toEqual([99, 99]);
  });

  test("after a block of output is no script", async () => {
    const { model } = await modelThatSays({ text: "```text\n42\n```\nThe scr", truncated: true });
    expect((await write("Emit 42.", { model, grammar: false })).ok).toBe(false);
  });
});
