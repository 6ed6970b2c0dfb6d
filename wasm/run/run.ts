// The synchronous ways to run a script. They block their thread, and take only natives that answer at once.
import { Driver } from "./driver.js";
import { MyxoError } from "../base/errors.js";
import type { Script } from "./script.js";
import type { Options, Result, TestReport, Value } from "../types.js";

function runToEnd(driver: Driver): Result {
  const { tasks, replies, clock } = driver;
  let result: Result | undefined;
  try {
    while (!(result = driver.advance())) {
      if (driver.isWaiting) tasks.block(Math.min(replies.deadline, clock.alarm));
    }
  } finally {
    driver.close();
  }
  tasks.deliverNews();
  return result;
}

/** Returns what the script reports, or with `capture` what it emits. Throws a `MyxoError` if the script fails. */
export function run(program: string | Script, options: Options & { capture: true }): string;
export function run(program: string | Script, options?: Options): Value;
export function run(program: string | Script, options: Options = {}): Value {
  const driver = new Driver(program, options, "run");
  const result = runToEnd(driver);
  const { error, audit, output, value, pending, waiting, labels } = result;
  if (error)
    throw Object.assign(
      new MyxoError(error, audit, output),
      labels && { labels },
      pending && { pending, waiting, journal: driver.journalFor(result) },
    );
  return options.capture ? output : value;
}

/**
 * Runs the script with its `test` blocks, and with `strict` on unless it is turned off. An error that ends the run
 * counts as one more failed test. Only a script that doesn't parse throws, a `MyxoError`.
 */
export function runTests(program: string | Script, options: Options = {}): TestReport {
  const driver = new Driver(program, options, "runTests");
  const { error } = runToEnd(driver);
  if (error?.kind === "syntax" && error.stack.length === 0) throw new MyxoError(error);
  return driver.testReport(error);
}
