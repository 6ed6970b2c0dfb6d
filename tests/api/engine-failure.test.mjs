// An engine that traps. No script is known to make one, so these tests overwrite its memory, or use up its stack.
import { setImmediate } from "node:timers/promises";

import { check, compile, execute, init, MyxoError, run } from "myxo-wasm";
import { format } from "myxo-wasm/tools";
import { beforeEach, expect, test, vi } from "vitest";

import { watchMemories } from "./engine-memory.mjs";

const memories = watchMemories();
beforeEach(() => init());

/** Every pointer in the newest instance then leads out of bounds. */
const wreck = () => void new Uint8Array(memories.at(-1).buffer).fill(0xf0);
const FAILED = { kind: "runtime", code: "engine-failed", message: expect.stringMatching(/^the engine failed: ./) };

test("the run fails with its output and its ledger, and the next gets a new instance", async () => {
  const script = compile("needs step\nemit 1\nstep()\nemit 2");
  const [onAudit, onMesh] = [vi.fn(), vi.fn()];
  const instances = memories.length;

  const failed = await execute(script, { natives: { step: wreck }, onAudit, onMesh });
  expect(failed).toMatchObject({ ok: false, error: FAILED, output: "1\n", audit: [{ cap: "step", outcome: "done" }] });
  expect([onAudit.mock.calls.length, onMesh.mock.calls.length]).toEqual([1, 0]);

  expect(await execute(script, { natives: { step() {} } })).toMatchObject({ ok: true, output: "1\n2\n" });
  expect(memories.length).toBe(instances + 1);
});

test("a run that was waiting on that engine fails too, and one that had not begun is spared", async () => {
  let answer;
  const waiting = execute("needs wait\nwait()", {
    natives: { wait: () => new Promise((resolve) => (answer = resolve)) },
  });
  await vi.waitUntil(() => answer, { timeout: 60_000 });

  const behind = execute("report 42");
  expect(() => run("needs wreck\nwreck()", { natives: { wreck } })).toThrow("the engine failed");
  expect((await behind).value).toBe(42);
  answer();
  expect((await waiting).error).toMatchObject(FAILED);
});

test("a call that is approved after the failure is not made", async () => {
  let approve;
  const call = vi.fn();
  const waiting = execute("needs pay\npay()", {
    natives: { pay: { call, confirm: true } },
    approve: () => new Promise((resolve) => (approve = resolve)),
  });
  await vi.waitUntil(() => approve, { timeout: 60_000 });

  expect(() => run("needs wreck\nwreck()", { natives: { wreck } })).toThrow("the engine failed");
  approve(true);
  expect((await waiting).error).toMatchObject(FAILED);
  expect(call).not.toHaveBeenCalled();
});

test("a journal resumes the run on the new instance, and repeats no call", async () => {
  const source = "needs pay\nreport [pay(1), pay(2)]";
  const pay = vi.fn(([amount]) => amount).mockImplementationOnce(() => (wreck(), 1));
  const { error, journal } = await execute(source, { natives: { pay }, record: true });
  expect(error).toMatchObject(FAILED);

  expect((await execute(source, { natives: { pay }, journal })).value).toEqual([1, 2]);
  expect(pay).toHaveBeenCalledTimes(2);
});

test("an engine that broke between runs fails only the first", async () => {
  wreck();
  expect((await execute("report 1")).error).toMatchObject(FAILED);
  expect((await execute("report 1")).value).toBe(1);
});

test.each([
  ["run", () => run("needs wreck\nwreck()", { natives: { wreck } })],
  ["check", () => (wreck(), check("emit 1"))],
])("`%s` throws a MyxoError, and the engine is replaced unasked", async (_, call) => {
  const instances = memories.length;
  expect(call).toThrow(expect.toSatisfy((thrown) => thrown instanceof MyxoError && thrown.code === FAILED.code));
  expect(() => run("report 1")).toThrow("again after an `engine-failed` error");

  while (memories.length === instances) await setImmediate();
  await setImmediate();
  expect(run("report 1")).toBe(1);
});

test("a native that nests `run` until the stack overflows leaves a working engine", async () => {
  // Deep brackets make the engine the likeliest place for the stack to end.
  const source = `needs again\nagain(${"[".repeat(150)}${"]".repeat(150)})`;
  const again = () => run(source, { natives: { again } });
  expect(again).toThrow(expect.objectContaining({ code: FAILED.code, message: expect.stringContaining("call stack") }));
  expect((await execute("report 1")).value).toBe(1);
});

test("the second binary is replaced in the same way", async () => {
  await format("emit 1");
  wreck();
  await expect(format("emit  1")).rejects.toMatchObject(FAILED);
  expect(await format("emit  1")).toBe("emit 1\n");
});
