// Puts a host's stand-ins in place of its capabilities, behind the real fence, for a run that must not act.
import type { Call, Options } from "../../types.js";
import { aFunction, validate } from "../../base/validate.js";
import type { Host } from "./host.js";

export function validateStandIns(standIns: unknown, { options }: Host): void {
  validate(standIns, Object.fromEntries(Object.keys(options.natives).map((name) => [name, aFunction])), "standIns");
}

/** A capability with no stand-in fails when it is called. Nobody is asked to approve a call that isn't real. */
export function withStandIns({ options }: Host, standIns: Record<string, Call>): Options {
  const calls = new Map(Object.entries(standIns));
  const natives = Object.entries(options.natives).map(
    ([name, native]) => [name, { ...native, call: calls.get(name) ?? native.call }] as const,
  );
  return { ...options, natives: Object.fromEntries(natives), approve: () => true, resolve: undefined };
}
