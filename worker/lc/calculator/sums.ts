// What the two calculator gates share.
import type { Candidate } from "../../../wasm/lc/language/types.js";
import { Failure } from "../../../wasm/lc/evaluators/gate.js";
import type { Limits } from "../quickjs/sandbox.js";

export const LIMITS: Limits = { steps: 20_000_000, ms: 3000, heapMiB: 16 };

const OPERATIONS = {
  "+": (a: number, b: number) => a + b,
  "-": (a: number, b: number) => a - b,
  "*": (a: number, b: number) => a * b,
  "/": (a: number, b: number) => a / b,
};

export type Operation = keyof typeof OPERATIONS;
export type Sum = readonly [a: number, operation: Operation, b: number];

export const operations = Object.keys(OPERATIONS) as Operation[];

/** Rounded, so that a message asks for 0.3 and not 0.30000000000000004. */
export const answerTo = ([a, operation, b]: Sum): number => Number(OPERATIONS[operation](a, b).toPrecision(12));

export function isCorrect(sum: Sum, actual: number): boolean {
  const [a, operation, b] = sum;
  const expected = OPERATIONS[operation](a, b);
  return Math.abs(actual - expected) <= 1e-9 * (1 + Math.abs(expected));
}

export const kibibytes = (text: string): number => new TextEncoder().encode(text).length / 1024;

export function requireFile({ files }: Candidate, path: string): string {
  const file = files.find((each) => each.path === path);
  if (!file) throw new Failure(`${path} is missing.`);
  if (kibibytes(file.content) > 128) throw new Failure(`${path} is larger than 128 KiB.`);
  return file.content;
}
