// The "myxo-wasm/ai" entry point: the runtimes that give a flow its models, and what has a model write Myxo.
export { CATALOGUE, type CatalogueEntry } from "./catalogue.js";
export { scriptIn } from "./code-block.js";
export { endpointModels, type EndpointOptions } from "./endpoint.js";
export { ModelError, type ModelErrorCode } from "./errors.js";
export { grammarFor, type GrammarFormat } from "./grammar.js";
export type { WllamaOptions } from "./instance.js";
export { promptFor } from "./prompt.js";
export type { WllamaModel } from "./shared-instances.js";
export type { UnfinishedDownload } from "./storage.js";
export { type InstallOptions, type InstallProgress, wllamaModels, type WllamaModels } from "./wllama.js";
export { fix, promptSizeOf, warmUp, write } from "./write.js";
export type * from "./write-types.js";
export type { GenerateRequest, Generation, Message, Model, ModelInfo, Models, ReadingProgress } from "../lc/types.js";
