// The "myxo-wasm/ai" entry point: the runtimes that give a flow its models, and what has a model write Myxo.
export { CATALOGUE, type CatalogueEntry } from "./models/catalogue.js";
export { scriptIn } from "./write/script-in-reply.js";
export { endpointModels, type EndpointOptions } from "./models/endpoint.js";
export { ModelError, type ModelErrorCode } from "./models/errors.js";
export { grammarFor, type GrammarFormat } from "./write/grammar.js";
export type { WllamaOptions } from "./models/instance.js";
export { promptFor } from "./write/prompt.js";
export type { WllamaModel } from "./models/shared-instances.js";
export type { UnfinishedDownload } from "./models/storage.js";
export { type InstallOptions, type InstallProgress, wllamaModels, type WllamaModels } from "./models/wllama.js";
export { fix, promptSizeOf, warmUp, write } from "./write/write.js";
export type * from "./write/types.js";
export type {
  GenerateRequest,
  Generation,
  Message,
  Model,
  ModelInfo,
  Models,
  ReadingProgress,
} from "./models/types.js";
