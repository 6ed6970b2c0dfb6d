// The "myxo-wasm/ai" entry point: the runtimes that give a flow its models.
export { endpointModels, type EndpointOptions } from "./endpoint.js";
export { ModelError, type ModelErrorCode } from "./errors.js";
export type { GenerateRequest, Generation, Message, Model, ModelInfo, Models } from "../lc/types.js";
