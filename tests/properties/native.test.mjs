// What holds of a generated program in the native build, where the sanitizers watch, and between that and WebAssembly.
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import { expect, test } from "vitest";

import { ByteReader, ByteWriter } from "../../dist/wasm/engine/bytes.js";
import { readValue, writeValue } from "../../dist/wasm/engine/wire.js";
import { describe, programs, runOf } from "./programs.mjs";

const BATCH = new URL("../../build/native/tests/myxo_batch", import.meta.url);
const USUAL_SLICE = 25_000;

/** tests/native/run_batch.cpp is the other end. A sanitizer's finding, a leak included, rejects. */
async function natively(mode, jobs, slice = () => USUAL_SLICE) {
  const request = new ByteWriter();
  writeValue(
    request,
    jobs.map((job) => ({ ...job, slice: slice(job) })),
    "jobs",
    false,
  );
  const running = promisify(execFile)(fileURLToPath(BATCH), [mode], { encoding: "buffer", maxBuffer: Infinity });
  running.child.stdin.end(request.bytes);
  return readValue(new ByteReader(new Uint8Array((await running).stdout)));
}

function asNativeResult({ value, output, error, audit, usage: { steps, peakBytes } }) {
  const { kind, code, line, column, file, message, hint = "" } = error ?? {};
  return {
    value,
    output,
    error: error && `${kind} ${code} line ${line} column ${column}${file ? ` in ${file}` : ""}: ${message} ${hint}`,
    audit: audit.map(({ cap, ok, outcome }) => `${cap}:${ok ? "ok" : outcome}`),
    steps,
    peakBytes,
  };
}

test("the native build and WebAssembly agree, steps and bytes included", async () => {
  const jobs = programs(100, { readsMesh: true });
  const results = await natively("run", jobs);
  for (const [index, program] of jobs.entries()) {
    let hasTasks = false;
    const expected = asNativeResult(await runOf(program, { onTask: () => (hasTasks = true) }));
    // The peak depends on the order in which tasks finish.
    if (hasTasks) expected.peakBytes = expect.any(Number);
    expect(results[index], describe(program)).toEqual(expected);
  }
});

test("any slice size gives the same result", async () => {
  const jobs = programs(40, { isTimed: true, readsMesh: true });
  const slices = [() => USUAL_SLICE, () => 1, ({ seed }) => 2 + (seed % 50)];
  const [whole, ...sliced] = await Promise.all(slices.map((slice) => natively("run", jobs, slice)));
  for (const results of sliced) {
    for (const [index, program] of jobs.entries()) expect(results[index], describe(program)).toEqual(whole[index]);
  }
});

test("failing each allocation in turn ends in a clean limit error", async () => {
  const jobs = programs(10, { size: 3, isTimed: true });
  // Reporting an error allocates too.
  for (const job of jobs) if (job.seed % 2) job.source = job.source.replace(/^report /m, "fail ");
  const results = await natively("starve", jobs);
  for (const [index, program] of jobs.entries()) {
    // A run is unchanged if it needed fewer allocations, or could do without that one, as a sort can.
    const endings = { "limit max-memory": expect.toSatisfy((count) => count > 100), unchanged: expect.any(Number) };
    expect(results[index], describe(program)).toEqual(endings);
  }
});
