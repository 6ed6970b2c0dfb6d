// Runs every case under tests/scripts/ through the package, interpreted and compiled.
import { readdirSync, readFileSync } from "node:fs";

import { execute, init, runTests } from "myxo-wasm";
import { beforeAll, describe, expect, test } from "vitest";

import { loaderFor, natives, parseCases } from "./cases.mjs";

const SCRIPTS = new URL("../scripts/", import.meta.url);

const textOf = (error) => `${error.message} ${error.hint ?? ""}`;

const inFull = (error) =>
  `${error.kind} ${error.code} line ${error.line} column ${error.column}${error.file ? ` in ${error.file}` : ""}: ${textOf(error)}`;

function expectError({ kinds, code, line, column, file, text = "" }, error) {
  expect(error).not.toBeNull();
  expect(kinds.split("|"), inFull(error)).toContain(error.kind);
  for (const [key, wanted] of Object.entries({ code, line, column, file })) {
    if (wanted !== undefined) expect(String(error[key]), inFull(error)).toBe(wanted);
  }
  expect(textOf(error)).toContain(text);
}

function expectAudit(expected, audit) {
  const outcomeOf = (entry, i) => (entry.ok ? "ok" : expected[i]?.endsWith(":no") ? "no" : entry.outcome);
  expect(audit.map((entry, i) => `${entry.cap}:${outcomeOf(entry, i)}`)).toEqual(expected);
}

async function checkRun(expected, options) {
  const { error, value, usage } = await execute(expected.source, options);
  if (expected.error) expectError(expected.error, error);
  else expect(error).toBeNull();
  if ("value" in expected) expect(value).toEqual(expected.value);
  if ("steps" in expected) expect(usage.steps).toBe(expected.steps);
  if ("peak" in expected) expect(usage.peakBytes).toBe(expected.peak);
}

function checkTests(expected, options) {
  const lines = runTests(expected.source, options).results.map(({ name, error }, i) => {
    const line = `${name}: ${error ? inFull(error) : "ok"}`;
    return line.startsWith(expected.tests[i]) ? expected.tests[i] : line;
  });
  expect(lines).toEqual(expected.tests);
}

async function check(expected, language, jit) {
  let output = "";
  let audit;
  await (expected.tests ? checkTests : checkRun)(expected, {
    language,
    jit,
    natives,
    moduleLoader: loaderFor(expected.modules),
    requireManifest: false,
    timeoutMs: Infinity,
    output: (text) => (output += text),
    onAudit: (entries) => (audit = entries),
    ...expected.options,
  });
  if (expected.output.trim() !== "*") expect(output.trimEnd()).toBe(expected.output.trimEnd());
  if (expected.audit) expectAudit(expected.audit, audit);
}

beforeAll(() => init());

describe.each(readdirSync(SCRIPTS, { recursive: true }).filter((file) => file.endsWith(".cases")))("%s", (file) => {
  for (const expected of parseCases(readFileSync(new URL(file, SCRIPTS), "utf8"))) {
    const language = file.startsWith("python") ? "python" : "myxo";
    test(expected.name, () => check(expected, language, false));
    test(`${expected.name}, compiled`, () => check(expected, language, "always"));
  }
});
