// One scenario's task, host and scripts. They are kept in this browser, and the model's work outlives the page.
import type { Signal } from "@preact/signals";
import { fix, type PromptSize, write, type WriteOptions, type Written } from "myxo-wasm/ai";
import * as v from "valibot";
import { storedSignal } from "../components/stored";
import { defaultHost, type Host, optionsOf } from "../running/host";
import { hostSchemaOf } from "../running/host-schema";
import { RunSession } from "../running/use-run";
import type { Scenario } from "./scenarios";
import { Writing } from "./writing";

const MOST_SET_ASIDE = 10;
export const EDITED = "Edited by you";

/** `origin` says who wrote it, in a few words, and `task` what for. */
const scriptSchema = v.object({
  source: v.string(),
  origin: v.string(),
  task: v.string(),
  language: v.optional(v.literal("python")),
});
export type Script = v.InferOutput<typeof scriptSchema>;

/** Undefined leaves it to the model's size. */
export const prompt = storedSignal<PromptSize | undefined>(
  "myxo.write.prompt",
  v.optional(v.picklist(["short", "full"])),
  undefined,
);
export const grammar = storedSignal("myxo.write.grammar", v.boolean(), true);

export class Desk {
  readonly scenario: Scenario;
  readonly task: Signal<string>;
  readonly host: Signal<Host>;
  /** The one under review. */
  readonly script: Signal<Script | undefined>;
  /** Those that it has replaced, the latest first. */
  readonly setAside: Signal<Script[]>;
  readonly writing: Writing;
  readonly runs: RunSession;

  constructor(scenario: Scenario) {
    const name = scenario.path || "own";
    const { capabilities } = scenario;
    this.scenario = scenario;
    this.task = storedSignal(`myxo.write.${name}.task`, v.string(), scenario.task);
    this.host = storedSignal<Host>(`myxo.write.${name}.host`, hostSchemaOf(capabilities), defaultHost(capabilities));
    this.script = storedSignal(`myxo.write.${name}.script`, v.optional(scriptSchema), undefined);
    this.setAside = storedSignal(`myxo.write.${name}.earlier`, v.array(scriptSchema), []);
    this.writing = new Writing(name);
    this.runs = new RunSession(`write.${name}`);
  }

  optionsNow(): Omit<WriteOptions, "model"> {
    return { ...optionsOf(this.host.peek(), this.scenario.capabilities), tests: undefined, prompt: prompt.peek() };
  }

  /** Sets the script under review aside, with its run. */
  review(next: Script | undefined): void {
    const others = this.setAside.peek().filter((each) => each !== next);
    const shown = this.script.peek();
    this.setAside.value = (shown && shown.source !== next?.source ? [shown, ...others] : others).slice(
      0,
      MOST_SET_ASIDE,
    );
    this.script.value = next;
    this.runs.clear();
  }

  /** Only a script that passes takes the place of one that was edited by hand. */
  async write(modelId: string): Promise<void> {
    const task = this.task.peek();
    const { language } = this.host.peek();
    const shown = this.script.peek();
    const isEdited = shown?.origin === EDITED;
    if (shown && shown.task !== task && !isEdited) this.review(undefined);
    const { ok, source } = (await this.#ask(modelId, (options) => write(task, options), language)) ?? {};
    if (ok && source) this.review({ source, task, language, origin: "By the model" });
    else if (source && !isEdited) this.review({ source, task, language, origin: "By the model, and still faulty" });
  }

  async fix(modelId: string, faulty: Script, error: string): Promise<void> {
    const fixed = await this.#ask(modelId, (options) => fix(faulty.source, error, options), faulty.language);
    if (fixed?.ok) this.review({ ...faulty, source: fixed.source, origin: "Fixed by the model" });
  }

  #ask(
    modelId: string,
    job: (options: WriteOptions) => Promise<Written>,
    language: Script["language"],
  ): Promise<Written | undefined> {
    // Its Stop button is about to go out of sight.
    this.runs.stop();
    const options = { ...this.optionsNow(), language };
    return this.writing.start(modelId, grammar.peek() && !language, (how) => job({ ...options, ...how }));
  }
}
