// Does what a flow's run asks for: reads files, loads and asks models, and runs gates.
import { ModelError } from "../../ai/models/errors.js";
import { fileLoops, generateUnlessLooping } from "../../ai/models/looping.js";
import { answerIn, onlyBlockOf } from "../../ai/models/markdown.js";
import type { Flow, Reply, Request } from "../language/core.js";
import { findPart, fitReply } from "./edits.js";
import { checkExamples, placeFunction } from "./functions.js";
import type { Evaluator, FlowOptions, GenerateRequest, Model, Sources } from "../language/types.js";

const FILE_SCHEMA = {
  type: "object",
  properties: { content: { type: "string" } },
  required: ["content"],
  additionalProperties: false,
};

export interface Surroundings extends Pick<FlowOptions, "project" | "models"> {
  flow: Flow;
  sources: Sources;
  evaluators: readonly Evaluator[];
  /** Aborts when the run is cancelled or out of time. */
  signal: AbortSignal;
  onProgress: (progress: { type: "loading"; model: string; fraction: number } | { type: "text"; text: string }) => void;
  saveCheckpoint: () => Promise<void>;
}

/** Only a garbled reply is worth another iteration. A server that is down, or that refuses, blocks the run. */
function unavailable(thrown: unknown): Reply {
  if (!(thrown instanceof ModelError) || thrown.code === "bad-reply") throw thrown;
  return { error: thrown.message, isModelUnavailable: true };
}

export class Services {
  readonly #around: Surroundings;
  readonly #models = new Map<string, Promise<Model>>();

  constructor(around: Surroundings) {
    this.#around = around;
  }

  async serve(request: Request): Promise<Reply> {
    const { project, models, saveCheckpoint } = this.#around;
    switch (request.type) {
      case "list":
        return { models: (await models?.list()) ?? [] };
      case "load":
        return { contextSize: (await this.#model(request.model)).contextSize };
      case "read":
        return { text: await project.read(request.path, request.maxBytes) };
      case "myxoGuide":
        return { text: await (await import("./myxo-files.js")).guideFor(await this.#model(request.model)) };
      case "generate":
        return this.#generate(request).catch(unavailable);
      case "gate":
        return this.#runGate(request);
      case "findPart":
        return { text: await findPart(request.path, request.text, request.failure) };
      case "fitReply":
        return { text: await fitReply(request, this.#around.sources.tests) };
      case "placeFunction":
        return { text: await placeFunction(request, this.#around.sources.tests) };
      case "checkExamples":
        return checkExamples(request, this.#around.flow.state().files, this.#around.signal);
      case "checkpoint":
        await saveCheckpoint();
        return {};
    }
  }

  /** A model that is still loading is disposed of when it arrives. The record matters more than a failure here. */
  dispose(): void {
    for (const loading of this.#models.values()) loading.then((model) => model.dispose()).catch(() => undefined);
  }

  #model(id: string): Promise<Model> {
    const { models, signal, onProgress } = this.#around;
    if (!models) throw new Error("the run was given no `models`");
    const loading =
      this.#models.get(id) ??
      models.load(id, {
        signal,
        onProgress: (fraction) => onProgress({ type: "loading", model: id, fraction }),
      });
    this.#models.set(id, loading);
    return loading;
  }

  async #generate(request: Request & { type: "generate" }): Promise<Reply> {
    const { system, user, maxTokens, temperature, wantsJson, grammar } = request;
    const { signal, onProgress } = this.#around;
    const model = await this.#model(request.model);
    const asking: GenerateRequest = {
      messages: [
        { role: "system", content: system },
        { role: "user", content: user },
      ],
      ...(wantsJson && { jsonSchema: FILE_SCHEMA }),
      ...(grammar !== undefined && model.supportsGrammar && { grammar }),
      maxTokens,
      temperature,
      signal,
      onText: (piece) => onProgress({ type: "text", text: piece }),
    };
    const { text, truncated, reasoned, usage } = await generateUnlessLooping(model, asking, fileLoops);
    const found = answerIn(text);
    const answer = {
      text: found.text,
      onlyBlock: onlyBlockOf(found),
      hasFence: found.blocks.length > 0 || found.text.includes("```"),
      isAfterReasoning: reasoned === true || found.hasThought,
    };
    return { text, truncated, usage, answer };
  }

  async #runGate({ group, id }: Request & { type: "gate" }): Promise<Reply> {
    const { flow, sources, evaluators, signal } = this.#around;
    const evaluator = evaluators.find((each) => each.group === group && each.id === id);
    const { artifacts, files } = flow.state();
    const candidate = {
      files: artifacts.filter((path) => Object.hasOwn(files, path)).map((path) => ({ path, content: files[path] })),
      tests: evaluator?.testSuffix === undefined ? undefined : sources.tests[evaluator.testSuffix],
    };
    const verdict = await evaluator?.evaluate(candidate, { signal });
    return { status: verdict?.status, text: verdict?.message, passed: verdict?.passed, total: verdict?.total };
  }
}
