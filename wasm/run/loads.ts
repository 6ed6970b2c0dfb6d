// Answers the engine's requests for modules.
import type { Engine } from "../engine/load.js";
import { messageOf } from "../base/errors.js";
import type { LoadEvent } from "../engine/engine-messages.generated.js";
import type { Replies } from "../journal/replies.js";
import { describeOrigins, isAccepted } from "../fence/labels.js";
import type { Settings } from "./settings.js";
import type { LabelOrigin, Module, ModuleLoader } from "../types.js";
import { isRecord } from "../base/validate.js";

export const isModule = (given: unknown): given is Module =>
  isRecord(given) && typeof given.key === "string" && typeof given.source === "string";

/** A script chooses the path, so that carries the run's labels as a call does. */
export function loaderFor(
  { moduleLoader, loaderAccepts }: Settings,
  carried: LabelOrigin[] = [],
): ModuleLoader | undefined {
  const leaving = carried.filter(({ label }) => !isAccepted(loaderAccepts, label));
  if (leaving.length === 0) return moduleLoader;
  return () => {
    throw new Error(`the host's loader does not accept ${describeOrigins(leaving)}; weave before reading that`);
  };
}

export function load(
  { id, path, fromKey }: LoadEvent,
  loader: ModuleLoader | undefined,
  engine: Engine,
  replies: Replies,
): void {
  const refuse = (thrown: unknown): void => {
    replies.answer({ to: "load", id, outcome: "threw", value: messageOf(thrown), ms: 0 });
  };
  const accept = (given: unknown): void => {
    if (!isModule(given)) throw new TypeError("the host's loader gave no { key, source }");
    replies.answer({
      to: "load",
      id,
      outcome: "returned",
      value: [given.key, engine.boundSource(given.source)],
      ms: 0,
    });
  };
  try {
    const given = loader?.(path, fromKey);
    const promise = replies.awaitable(given);
    if (promise) promise.then(accept).catch(refuse);
    else accept(given);
  } catch (thrown) {
    refuse(thrown);
  }
}
