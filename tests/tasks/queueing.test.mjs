// The pool's queueing and supervision, with workers that do only what the test says, on a fake clock.
import { afterEach, beforeEach, expect, test, vi } from "vitest";

import { Pool } from "../../dist/wasm/tasks/pool.js";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function poolOf(size) {
  const workers = [];
  const started = [];
  const start = ({ onMessage, onDeath }) => {
    const worker = {
      post: vi.fn(),
      terminate: vi.fn(),
      reply: (reply = new Uint8Array()) => onMessage({ type: "reply", reply }),
      beat: () => onMessage({ type: "beat" }),
      die: onDeath,
    };
    workers.push(worker);
    return worker;
  };
  const pool = new Pool({ start, size, canShareMemory: false });
  const submit = (name, owner = pool) => {
    const job = { owner, msLeft: () => Infinity, onStart: () => started.push(name), onEnd: vi.fn() };
    pool.submit(job);
    return job;
  };
  return { pool, workers, started, submit };
}

/** A pool of one worker, which has begun a job. */
function busyPool() {
  const parts = poolOf(1);
  const job = parts.submit("first");
  const [worker] = parts.workers;
  worker.reply();
  return { ...parts, job, worker };
}

test("a worker starts only for a job that would otherwise wait, up to the pool's size", () => {
  const { workers, submit } = poolOf(3);
  expect(workers).toHaveLength(0);
  submit("a");
  workers[0].reply();
  workers[0].reply();
  submit("b");
  expect(workers).toHaveLength(1);
  for (const name of "cdefg") submit(name);
  expect(workers).toHaveLength(3);
});

test("runs take turns, and the jobs of each keep their order", () => {
  const { workers, started, submit } = poolOf(1);
  const owners = { a: {}, b: {}, c: {} };
  const names = ["a1", "a2", "a3", "a4", "b1", "b2", "c1"];
  for (const name of names) submit(name, owners[name[0]]);
  names.forEach(() => workers[0].reply());
  expect(started).toEqual(["a1", "b1", "c1", "a2", "b2", "a3", "a4"]);
});

test("a job that is cancelled in the queue never starts", () => {
  const { pool, worker, started, submit } = busyPool();
  pool.cancel(submit("second"));
  submit("third");
  worker.reply();
  expect(started).toEqual(["first", "third"]);
});

test("a cancelled job gets its report, and its worker is kept", () => {
  const { pool, worker, job, submit } = busyPool();
  pool.cancel(job);
  const next = submit("second");
  worker.reply(Uint8Array.of(1));
  worker.reply(Uint8Array.of(2));
  expect(job.onEnd).toHaveBeenCalledExactlyOnceWith(Uint8Array.of(1));
  expect(next.onEnd).toHaveBeenCalledExactlyOnceWith(Uint8Array.of(2));
  expect(worker.terminate).not.toHaveBeenCalled();
});

test("a worker that ignores a cancellation is replaced, however alive it is", () => {
  const { pool, workers, worker, job, started, submit } = busyPool();
  pool.cancel(job);
  submit("second");
  vi.advanceTimersByTime(1000);
  worker.beat();
  expect(worker.terminate).not.toHaveBeenCalled();
  vi.advanceTimersByTime(250);
  expect(worker.terminate).toHaveBeenCalledOnce();
  workers[1].reply();
  expect(started).toEqual(["first", "second"]);
});

test("a task may run for as long as its worker gives signs of life", () => {
  const { worker, job } = busyPool();
  for (let beats = 0; beats < 10; beats++) {
    worker.beat();
    vi.advanceTimersByTime(10_000);
  }
  expect(job.onEnd).not.toHaveBeenCalled();
  vi.advanceTimersByTime(250);
  expect(job.onEnd).toHaveBeenCalledExactlyOnceWith("its worker died: it gave no sign of life for 10 seconds");
});

test("what a dead worker says later doesn't touch its replacement", () => {
  const { workers, worker, submit } = busyPool();
  const next = submit("second");
  worker.die("crashed");
  workers[1].reply();
  worker.die("exited");
  worker.reply(Uint8Array.of(1));
  workers[1].reply(Uint8Array.of(2));
  expect(next.onEnd).toHaveBeenCalledExactlyOnceWith(Uint8Array.of(2));
});

test("a worker that can't be made at all fails the job", () => {
  const start = () => {
    throw new Error("not allowed");
  };
  const onEnd = vi.fn();
  new Pool({ start, size: 2, canShareMemory: false }).submit({ owner: {}, onEnd });
  expect(onEnd).toHaveBeenCalledExactlyOnceWith("its worker could not start: not allowed");
  expect(vi.getTimerCount()).toBe(0);
});
