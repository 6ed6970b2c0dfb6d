// Asks the person at the terminal about each call of a `confirm` native.
import { createInterface } from "node:readline";
import { describeOrigins } from "../../wasm/fence/labels.js";
import type { PendingCall } from "../../wasm/types.js";
import { plain, toJson } from "./terminal.js";

/** Gives the line that was typed, or nothing at the end of the input. */
export type Ask = (question: string) => Promise<string | undefined>;

function askTerminal(question: string): Promise<string | undefined> {
  process.stderr.write(question);
  const reader = createInterface({ input: process.stdin, terminal: false });
  return new Promise((resolve) => {
    reader.on("close", resolve).on("line", (line) => {
      resolve(line);
      reader.close();
    });
  });
}

export const describeCall = ({ cap, args, file = "", line, leaving }: PendingCall): string =>
  `${file}:${line} calls ${cap}(${args.map((each) => toJson(each)).join(", ")})${leaving ? `, which could let out ${describeOrigins(leaving)}` : ""}`;

/** With no terminal there is no one to ask. */
export function approverOf(ask: Ask = askTerminal): ((call: PendingCall) => Promise<boolean>) | undefined {
  if (!process.stdin.isTTY) return undefined;
  let latest: Promise<string | undefined> = Promise.resolve("");
  return async (call) => {
    const question = plain(`${describeCall(call)}. Allow it? [y/N] `);
    // Fibers may ask at once, and each must get an answer of its own.
    latest = latest.then((earlier) => (earlier === undefined ? undefined : ask(question)));
    return /^y(es)?$/i.test((await latest)?.trim() ?? "");
  };
}
