// The polyglot natives, on the real Python, Node, Perl and shell.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { execute } from "myxo-wasm";
import * as exported from "myxo-wasm/polyglot";
import { describe, expect, test, vi } from "vitest";

import { node, scratchFolder, scratchProject } from "./support.mjs";

const { bridgeExec, polyglot } = exported;
const VERBS = ["pycall", "pyeval", "jscall", "jseval", "plcall", "pleval", "sh"];
const MIB = 1 << 20;
const HOSTILE = "'; touch pwned; ' \"$(touch pwned)\" `touch pwned` \\ * \n -e é 🙂";

/** Runs a script that makes one call. The arguments go in as data, so none needs escaping. */
function call(verb, args, { natives = polyglot(), ...options } = {}) {
  const source = `needs ${verb}\nreport ${verb}(${args.map((_, index) => `args[${index}]`).join()})`;
  return execute(source, { natives, globals: { args }, allowUnsafe: true, ...options });
}

async function valueOf(...args) {
  const { value, error } = await call(...args);
  expect(error).toBeNull();
  return value;
}

const failureOf = async (...args) => (await call(...args)).error?.message;
const within = (cwd) => ({ natives: polyglot({ cwd }) });
const eventually = (check) => vi.waitFor(check, { timeout: 60_000 });

/** A process that has ended, but that its parent has not yet collected, is a zombie: state Z. */
const isRunning = (pid) => /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout);

const SPAWNS_AND_WAITS = "sleep 600 & echo $$ $! > pids.part; mv pids.part pids; wait";
const pidsIn = (folder) => readFileSync(path.join(folder, "pids"), "utf8").trim().split(" ");

async function expectAllEnded(folder) {
  expect(pidsIn(folder)).toHaveLength(2);
  await eventually(() => expect(pidsIn(folder).filter(isRunning)).toEqual([]));
}

describe.each([
  {
    prefix: "py",
    file: "my lib é.py",
    library: `import sys
def echo(*args): return list(args)
def noisy():
    print('{"value": "printed"}')
    print('{"error": "printed"}', file=sys.stderr)
    return "returned"
def broken(): raise ValueError("no good")
def quits():
    print('{"value": "printed"}')
    sys.exit(0)
def big(size): return "x" * size
`,
    mesh: '{"n": 6 * 7, "s": "é🙂", "none": None}',
    infinity: 'float("inf")',
    code: "len",
    shell: `__import__("os").system("${SPAWNS_AND_WAITS}")`,
  },
  {
    prefix: "js",
    file: "my lib é #1.mjs",
    library: `export const echo = async (...args) => args;
export function noisy() {
  console.log('{"value": "printed"}');
  console.error('{"error": "printed"}');
  setInterval(() => {}, 1000);
  return "returned";
}
export function broken() { throw new Error("no good"); }
export function quits() { console.log('{"value": "printed"}'); process.exit(0); }
export const big = (size) => "x".repeat(size);
`,
    mesh: '{ n: 6 * 7, s: "é🙂", none: null } // a comment',
    infinity: "1 / 0",
    code: "[() => 1]",
    shell: `import("node:child_process").then((it) => it.execSync("${SPAWNS_AND_WAITS}"))`,
  },
  {
    prefix: "pl",
    file: "my lib é.pl",
    library: `sub echo { [@_] }
sub noisy { print '{"value": "printed"}'; print STDERR '{"error": "printed"}'; "returned" }
sub broken { die "no good\\n" }
sub quits { print '{"value": "printed"}'; exit 0 }
sub big { "x" x shift }
`,
    mesh: '+{ n => 6 * 7, s => "é🙂", none => undef }',
    infinity: "9**9**9",
    code: "sub { 1 }",
    shell: `system('${SPAWNS_AND_WAITS}')`,
  },
])("$prefix", ({ prefix, file, library, mesh, infinity, code, shell }) => {
  const [calls, evaluates] = [`${prefix}call`, `${prefix}eval`];
  const withLibrary = (source = library) => within(scratchFolder({ [file]: source }));

  test("evaluates an expression", async () => {
    expect(await valueOf(evaluates, [mesh])).toEqual({ n: 42, s: "é🙂", none: null });
  });

  test("arguments arrive as data, and no shell reads them", async () => {
    const folder = scratchFolder({ [file]: library });
    const args = [HOSTILE, "\0", "007", -1.5, true, false, null, [1, [2]], { a: { b: [] } }];
    expect(await valueOf(calls, [file, "echo", ...args], within(folder))).toEqual(args);
    expect(await failureOf(calls, [file, HOSTILE], within(folder))).toContain("has no function");
    expect(await failureOf(calls, ["; touch pwned", "echo"], within(folder))).toContain("; touch pwned");
    expect(readdirSync(folder)).toHaveLength(1);
  });

  test("loads a file with a byte-order mark and CRLF", async () => {
    const saved = `\uFEFF${library.replaceAll("\n", "\r\n")}`;
    expect(await valueOf(calls, [file, "echo", 1], withLibrary(saved))).toEqual([1]);
  });

  test("what the child prints is never its result", async () => {
    expect(await valueOf(calls, [file, "noisy"], withLibrary())).toBe("returned");
    expect(await failureOf(calls, [file, "quits"], withLibrary())).toContain("exited before it gave a result");
  });

  test("an exception is an error that the script can rescue", async () => {
    const source = `needs ${calls}\nattempt { ${calls}(file, "broken") } rescue err { report err["message"] }`;
    const { value } = await execute(source, { ...withLibrary(), globals: { file }, allowUnsafe: true });
    expect(value).toMatch(/failed: .*no good$/);
  });

  test("what JSON can't carry is an error, in either direction", async () => {
    expect(await failureOf(evaluates, [infinity])).toContain("JSON");
    expect(await failureOf(evaluates, [code])).toContain("JSON");
    expect(await failureOf(calls, [file, "echo", [NaN]], withLibrary())).toContain("NaN can't be sent");
  });

  test("says what is wrong with a bad call", async () => {
    expect(await failureOf(evaluates, ["1 + )"])).toMatch(/syntax ?error/i);
    expect(await failureOf(evaluates, [1])).toContain('must fit {"type":"string"}');
    expect(await failureOf(calls, [file])).toContain("it takes a file and a function's name");
  });

  test("a result may be just under 8 MiB, and not over", async () => {
    expect(await valueOf(calls, [file, "big", 8 * MIB - 100], withLibrary())).toHaveLength(8 * MIB - 100);
    expect(await failureOf(calls, [file, "big", 8 * MIB], withLibrary())).toContain("more than 8 MiB");
  });

  test("cancelling the run ends the child's children", async () => {
    const folder = scratchFolder();
    const controller = new AbortController();
    const running = call(evaluates, [shell], { ...within(folder), signal: controller.signal });
    await eventually(() => expect(pidsIn(folder).filter(isRunning)).toHaveLength(2));
    controller.abort();
    expect(await running).toMatchObject({ error: { kind: "cancelled" }, audit: [{ outcome: "unknown" }] });
    await expectAllEnded(folder);
  });
});

test("jscall loads CommonJS", async () => {
  const folder = scratchFolder({ "lib.cjs": "Object.assign(module.exports, { add: (a, b) => a + b });" });
  expect(await valueOf("jscall", ["lib.cjs", "add", 1, 2], within(folder))).toBe(3);
});

test("pycall finds a file's neighbours, awaits a coroutine, and is not misled by a json.py", async () => {
  const folder = scratchFolder({
    "json.py": "raise SystemExit(9)",
    "lib/rates.py": "VAT = 20",
    "lib/main.py": "import rates\nasync def vat(): return rates.VAT",
  });
  expect(await valueOf("pycall", ["lib/main.py", "vat"], within(folder))).toBe(20);
});

test("a Perl list is a list", async () => {
  expect(await valueOf("pleval", ["map { $_ * 2 } 1..3"])).toEqual([2, 4, 6]);
  expect(await valueOf("pleval", ["()"])).toBeNull();
});

describe("sh", () => {
  test("gives standard output, less its last newline", async () => {
    expect(await valueOf("sh", ["printf 'b\\na\\n' | sort; echo; echo aside >&2"])).toBe("a\nb\n");
  });

  test("fails with the status and standard error", async () => {
    expect(await failureOf("sh", ["echo out; echo why >&2; exit 3"])).toMatch(/exited with status 3: why$/);
    expect(await failureOf("sh", ["kill -9 $$"])).toMatch(/was killed by SIGKILL$/);
  });

  test("has the environment that the host gives, and no input", async () => {
    const natives = polyglot({ env: { PATH: process.env.PATH, ONLY: "this" } });
    expect(await valueOf("sh", ['cat; echo "$ONLY-$HOME"'], { natives })).toBe("this-");
  });

  test("may write 8 MiB, and no more on any stream", async () => {
    expect(await valueOf("sh", [`head -c ${8 * MIB} /dev/zero`])).toHaveLength(8 * MIB);
    for (const line of [`head -c ${8 * MIB + 1} /dev/zero`, "yes", "yes >&2", "yes >&3"]) {
      expect(await failureOf("sh", [line])).toContain("more than 8 MiB");
    }
  });
});

describe("bridgeExec", () => {
  test("passes each argument as one word, after the fixed ones", async () => {
    const cwd = scratchFolder();
    const natives = { show: bridgeExec("printf", ["<%s>"], { cwd }) };
    expect(await valueOf("show", [HOSTILE, "", 2, { a: [1] }], { natives })).toBe(`<${HOSTILE}><><2><{"a":[1]}>`);
    expect(readdirSync(cwd)).toEqual([]);
  });

  test("a program that can't start costs nothing of the host's total", async () => {
    const natives = { missing: { ...bridgeExec("./no-such-program", [], { cwd: scratchFolder() }), total: 1 } };
    const source = "needs missing\nreinforce 2 times { attempt { missing(1) } rescue err { } }";
    const { audit } = await execute(source, { natives, allowUnsafe: true });
    expect(audit.map(({ error }) => error)).toEqual(Array(2).fill(expect.stringContaining("no such program")));
  });

  test("an argument with a NUL is an error", async () => {
    expect(await failureOf("show", ["a\0b"], { natives: { show: bridgeExec("echo") } })).toContain("can't start echo");
  });

  test("names the host's mistakes", () => {
    expect(() => bridgeExec("")).toThrow("`command` must be");
    expect(() => bridgeExec("ls", "-l")).toThrow("`fixedArgs` must be an array of strings");
    expect(() => polyglot({ dir: "." })).toThrow("Unknown option `dir`");
  });
});

describe("no process outlives its call", () => {
  test("after 15 seconds", async () => {
    const folder = scratchFolder();
    const message = await failureOf("sh", [`trap '' TERM; ${SPAWNS_AND_WAITS}`], within(folder));
    expect(message).toContain("no answer came within 15000 ms");
    await expectAllEnded(folder);
  });

  test("when the child returns and leaves one behind", async () => {
    const folder = scratchFolder();
    expect(await valueOf("sh", ["sleep 600 & echo $$ $! > pids; echo done"], within(folder))).toBe("done");
    await expectAllEnded(folder);
  });

  test("when the host exits", async () => {
    const cwd = scratchProject({
      "host.mjs": `import { existsSync } from "node:fs";
        import { execute } from "myxo-wasm";
        import { sh } from "myxo-wasm/polyglot";
        setInterval(() => existsSync("pids") && process.exit(7), 10);
        await execute('needs sh\\nsh("${SPAWNS_AND_WAITS}")', { natives: { sh }, allowUnsafe: true });`,
    });
    expect(await node(["host.mjs"], { cwd })).toMatchObject({ status: 7 });
    await expectAllEnded(cwd);
  });
});

test("every native needs both the host's allowUnsafe and the script's declaration", async () => {
  const natives = { ...Object.fromEntries(VERBS.map((verb) => [verb, exported[verb]])), bridged: bridgeExec("true") };
  for (const verb of Object.keys(natives)) {
    const notAllowed = await call(verb, ["1"], { natives, allowUnsafe: false });
    const undeclared = await execute(`${verb}("1")`, { natives, allowUnsafe: true, requireManifest: false });
    expect([verb, notAllowed.error.code, undeclared.error.code]).toEqual([verb, "unsafe", "undeclared"]);
  }
  const cwd = scratchFolder();
  await call("sh", ["touch ran"], { ...within(cwd), allowUnsafe: false });
  expect(existsSync(path.join(cwd, "ran"))).toBe(false);
});
