// The flags that the commands for scripts share, and the parsers of numbers. Each flag has the name of the package's
// option that it sets.
import { type Command, InvalidArgumentError } from "commander";
import type { Options } from "../../wasm/types.js";

export interface HostFlags {
  host?: string;
  globals?: string;
  allowUnsafe?: boolean;
}

type Limits = Pick<Options, "maxSteps" | "timeoutMs" | "maxMemory" | "maxOutput" | "maxDepth" | "maxConcurrency">;

export interface RunningFlags extends HostFlags, Limits {
  strict?: boolean;
  seed?: number;
  audit?: string;
}

export interface JsonFlag {
  json?: boolean;
}

const UNITS = ["", "K", "M", "G"];

export function parseCount(text: string): number {
  if (/^(\d+(e\d+)?|Infinity)$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Write a whole number, such as 5000 or 1e6, or Infinity.");
}

export const wholeNumber =
  (least: number) =>
  (text: string): number => {
    if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number of ${least} or more, with at most 9 digits.`);
  };

function parseSize(text: string): number {
  const match = /^(\d+|Infinity)([KMG]?)(?:iB)?$/.exec(text);
  if (match) return Number(match[1]) * 1024 ** UNITS.indexOf(match[2]);
  throw new InvalidArgumentError("Write a number of bytes, such as 65536, 64K, 512M or 2G, or Infinity.");
}

export const addHostFlags = (command: Command): Command =>
  command
    .option("--host <module>", "a JavaScript module whose default export is the capabilities to grant")
    .option("--globals <file>", "a JSON object, whose keys become the script's globals")
    .option("--allow-unsafe", "allow unsafe capabilities, such as sh, to a script that declares them");

export const addRunningFlags = (command: Command): Command =>
  addHostFlags(command)
    .option("--audit <file>", "add the ledger to this file, as JSON Lines")
    .option("--seed <number>", "make `random` repeatable", parseCount)
    .optionsGroup("Limits:")
    .option("--max-steps <count>", "calls and loop turns", parseCount)
    .option("--timeout-ms <count>", "time, in milliseconds", parseCount)
    .option("--max-memory <size>", "memory, as in 512M (default: 1G)", parseSize)
    .option("--max-output <size>", "output, as in 64K", parseSize)
    .option("--max-depth <count>", "nested calls (default: 500)", parseCount)
    .option("--max-concurrency <count>", "capability calls in flight (default: 16)", parseCount);
