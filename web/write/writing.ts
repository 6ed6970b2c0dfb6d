// A model at work. It goes on while the visitor looks at another page.
import { type Signal, signal } from "@preact/signals";
import type { Attempt, Message, Model, ReadingProgress, WriteEvent, WriteOptions, Written } from "myxo-wasm/ai";
import { messageOf } from "../../wasm/base/errors";
import { tabSignal } from "../components/stored";
import { warnBeforeLeaving } from "../components/warn-before-leaving";
import { siteModels } from "../models/site-models";

/** One call of `write` or `fix`. */
export interface Round {
  state: "loading" | "writing" | "finished" | "cancelled" | "failed" | "interrupted";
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

interface Rounds {
  round?: Round;
  /** The last finished round before it, to compare with. */
  earlier?: Round;
}

const isUnderWay = (round: Round | undefined): boolean => round?.state === "loading" || round?.state === "writing";

export class Writing {
  readonly rounds: Signal<Rounds>;
  /** As they should be shown after a reload. */
  readonly #kept: Signal<Rounds>;
  #working: AbortController | undefined;

  constructor(name: string) {
    this.#kept = tabSignal<Rounds>(`myxo.write.rounds.${name}`, {});
    this.rounds = signal(this.#kept.peek());
  }

  get busy(): boolean {
    return isUnderWay(this.rounds.value.round);
  }

  readonly cancel = (): void => this.#working?.abort();

  /** Gives nothing if the round was cancelled or failed. */
  async start(modelId: string, wantsGrammar: boolean, job: Job): Promise<Written | undefined> {
    if (this.#working) return undefined;
    const { signal } = (this.#working = new AbortController());
    const stopWarning = warnBeforeLeaving();
    const { round, earlier } = this.rounds.peek();
    this.rounds.value = {
      round: { state: "loading", grammar: wantsGrammar ? "on" : "off", attempts: [], prompts: [] },
      earlier: round?.state === "finished" ? round : earlier,
    };
    this.#keep();
    let model: Model | undefined;
    try {
      model = await siteModels.load(modelId, { signal });
      const grammar = wantsGrammar && model.supportsGrammar;
      this.#update(() => ({ state: "writing", ...(grammar !== wantsGrammar && { grammar: "unsupported" }) }));
      const onEvent = (event: WriteEvent): void => {
        this.#update((shown) => changeOn(event, shown));
        if (event.type === "judged") this.#keep();
      };
      const written = await job({ model, grammar, signal, onEvent });
      this.#update(() => ({ state: "finished" }));
      return written;
    } catch (thrown) {
      this.#update(() => (signal.aborted ? { state: "cancelled" } : { state: "failed", failure: messageOf(thrown) }));
      return undefined;
    } finally {
      this.#working = undefined;
      this.#keep();
      stopWarning();
      void model?.dispose();
    }
  }

  #update(change: (shown: Round) => Partial<Round>): void {
    const { round, earlier } = this.rounds.peek();
    this.rounds.value = { round: round && { ...round, ...change(round) }, earlier };
  }

  #keep(): void {
    const { round, earlier } = this.rounds.peek();
    this.#kept.value = { round: round && isUnderWay(round) ? { ...round, state: "interrupted" } : round, earlier };
  }
}
