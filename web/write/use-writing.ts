// A model at work, as component state.
import type { Attempt, Message, Model, ReadingProgress, WriteEvent, WriteOptions, Written } from "myxo-wasm/ai";
import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../wasm/base/errors";
import { siteModels } from "../models/site-models";

/** One call of `write` or `fix`. */
export interface Round {
  state: "loading" | "writing" | "finished" | "cancelled" | "failed";
  /** `unsupported` if it was asked for, and the model's server takes none. */
  grammar: "on" | "off" | "unsupported";
  attempts: Attempt[];
  /** What the model was sent, for each attempt that began. */
  prompts: Message[][];
  reading?: ReadingProgress;
  /** The reply that is on its way, or was when the round stopped. */
  unfinished?: string;
  failure?: string;
}

type Job = (options: Pick<WriteOptions, "model" | "grammar" | "signal" | "onEvent">) => Promise<Written>;

interface Writing {
  round: Round | undefined;
  /** The last finished round before it, to compare with. */
  earlier: Round | undefined;
  busy: boolean;
  /** Gives nothing if the round was cancelled or failed. */
  start: (modelId: string, wantsGrammar: boolean, job: Job) => Promise<Written | undefined>;
  cancel: () => void;
}

function changeOn(event: WriteEvent, { attempts, prompts, unfinished = "" }: Round): Partial<Round> {
  switch (event.type) {
    case "attempt":
      return { prompts: [...prompts, event.messages], reading: undefined, unfinished: "" };
    case "reading":
      return { reading: event.progress };
    case "text":
      return { unfinished: unfinished + event.text };
    case "judged":
      return { attempts: [...attempts, event.attempt], unfinished: undefined };
  }
}

export function useWriting(): Writing {
  const [{ round, earlier }, setRounds] = useState<{ round?: Round; earlier?: Round }>({});
  const working = useRef<AbortController>(undefined);
  useEffect(() => () => working.current?.abort(), []);

  function update(change: (shown: Round) => Partial<Round>): void {
    setRounds((shown) => ({ ...shown, round: shown.round && { ...shown.round, ...change(shown.round) } }));
  }

  async function start(modelId: string, wantsGrammar: boolean, job: Job): Promise<Written | undefined> {
    if (working.current) return undefined;
    const { signal } = (working.current = new AbortController());
    setRounds((shown) => ({
      round: { state: "loading", grammar: wantsGrammar ? "on" : "off", attempts: [], prompts: [] },
      earlier: shown.round?.state === "finished" ? shown.round : shown.earlier,
    }));
    let model: Model | undefined;
    try {
      model = await siteModels.load(modelId, { signal });
      const grammar = wantsGrammar && model.supportsGrammar;
      update(() => ({ state: "writing", ...(grammar !== wantsGrammar && { grammar: "unsupported" }) }));
      const onEvent = (event: WriteEvent): void => update((shown) => changeOn(event, shown));
      const written = await job({ model, grammar, signal, onEvent });
      update(() => ({ state: "finished" }));
      return written;
    } catch (thrown) {
      update(() => (signal.aborted ? { state: "cancelled" } : { state: "failed", failure: messageOf(thrown) }));
      return undefined;
    } finally {
      working.current = undefined;
      void model?.dispose();
    }
  }

  const busy = round?.state === "loading" || round?.state === "writing";
  return { round, earlier, busy, start, cancel: () => working.current?.abort() };
}
