// The "myxo-wasm/ai" entry point: the runtimes that give a flow its models.
export { CATALOGUE, type CatalogueEntry } from "./catalogue.js";
export { endpointModels, type EndpointOptions } from "./endpoint.js";
export { ModelError, type ModelErrorCode } from "./errors.js";
export type { WllamaOptions } from "./instance.js";
export type { WllamaModel } from "./shared-instances.js";
export { type InstallOptions, type InstallProgress, wllamaModels, type WllamaModels } from "./wllama.js";
export type { GenerateRequest, Generation, Message, Model, ModelInfo, Models } from "../lc/types.js";
