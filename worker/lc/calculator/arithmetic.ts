// The gate `calculator-arithmetic-v1`: calls the candidate's `calculate`, and checks each result in the host.
import type { Candidate } from "../../../wasm/lc/language/types.js";
import { answerTo, isCorrect, LIMITS, operations, requireFile, type Sum } from "./sums.js";
import { parsePage } from "./dom.js";
import { Failure, type Gate, type OnRunning, quote } from "../../../wasm/lc/evaluators/gate.js";
import { Page } from "./page.js";
import { type Result, Sandbox } from "../quickjs/sandbox.js";

const STAND_IN_PAGE = `<!doctype html><body>
  <input id="a" type="number"><input id="b" type="number">
  <select id="operation">${operations.map((operation) => `<option>${operation}</option>`).join("")}</select>
  <button id="calculate"></button><button id="clear"></button><output id="result"></output>`;

function* sums(): Generator<Sum> {
  // prettier-ignore
  yield* [[2, "+", 3], [10, "-", 4], [-3, "*", 4], [7, "/", 2], [0.1, "+", 0.2], [-1, "-", -3], [0, "*", 9], [0, "/", 2]] as const;
  for (let a = -7; a <= 7; a++) {
    for (let b = -5; b <= 5; b++) {
      for (const operation of operations) if (operation !== "/" || b !== 0) yield [a, operation, b];
    }
  }
}

async function load(candidate: Candidate, onRunning: OnRunning): Promise<Sandbox> {
  const script = requireFile(candidate, "calculator.js");
  const loadInto = async (html: string): Promise<Sandbox> => {
    const sandbox = await Sandbox.open(LIMITS, onRunning);
    new Page(sandbox, parsePage(html));
    sandbox.runScript("calculator.js", script);
    return sandbox;
  };
  try {
    return await loadInto(STAND_IN_PAGE);
  } catch (thrown) {
    // A correct script may use an element that only its own page has, such as a form.
    if (!(thrown instanceof Failure) || !candidate.files.some(({ path }) => path === "index.html")) throw thrown;
    return loadInto(requireFile(candidate, "index.html"));
  }
}

const asCall = ([a, operation, b]: Sum): string => `calculate(${a}, ${b}, "${operation}")`;

function checkDivisionByZero(sandbox: Sandbox, result: Result): void {
  const wanted = 'calculator.js: calculate(1, 0, "/") must throw new Error("Cannot divide by zero"), but it';
  if (!result.error) throw new Failure(`${wanted} returned ${sandbox.show(result.value)}.`);
  const { kind, text } = sandbox.describeThrown(result.error);
  if (kind === "value") throw new Failure(`${wanted} threw ${quote(text)}, which is not an Error.`);
  if (kind === "mistake" || text.startsWith("InternalError")) {
    throw new Failure(`${wanted} threw ${quote(text)}, which is a bug in the code.`);
  }
}

export const gate: Gate = async (candidate, onRunning, tally) => {
  tally.total = [...sums()].length + 1;
  const sandbox = await load(candidate, onRunning);
  const { context } = sandbox;
  const calculate = sandbox.globalFunction("calculate");
  if (!calculate) {
    throw new Failure(
      "calculator.js must define `function calculate(a, b, operation)` at its top level, outside any other function, " +
        "and must not use the name `calculate` for anything else.",
    );
  }
  const run = ([a, operation, b]: Sum): Result =>
    sandbox.call(calculate, context.newNumber(a), context.newNumber(b), context.newString(operation));

  for (const sum of sums()) {
    const value = sandbox.unwrap(run(sum), `${asCall(sum)} must return ${answerTo(sum)}, but it`);
    if (context.typeof(value) !== "number" || !isCorrect(sum, context.getNumber(value))) {
      const wanted = `${asCall(sum)} must return the number ${answerTo(sum)}`;
      throw new Failure(`calculator.js: ${wanted}, but it returned ${sandbox.show(value)}.`);
    }
    tally.passed++;
  }
  checkDivisionByZero(sandbox, run([1, "/", 0]));
  return `${tally.passed++} results are correct, and division by zero throws.`;
};
