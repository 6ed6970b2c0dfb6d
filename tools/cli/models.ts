// The models of the server that a command's flags name.
import { endpointModels } from "../../wasm/ai/models/endpoint.js";
import type { Model, ModelInfo, Models } from "../../wasm/lc/language/types.js";
import type { EndpointFlags, WritingFlags } from "./model-flags.js";

function parseHeader(header: string): [string, string] {
  const colon = header.indexOf(":");
  if (colon < 1) throw new Error('a --header must be written as "Name: value"');
  return [header.slice(0, colon), header.slice(colon + 1)];
}

export function modelsOf({ endpoint, header = [] }: EndpointFlags): Models {
  if (endpoint === undefined) {
    const refuse = (): Promise<never> =>
      Promise.reject(new Error("this needs a model: give a server, as in --endpoint http://localhost:8080"));
    return { list: refuse, load: refuse };
  }
  const headers = Object.fromEntries(header.map(parseHeader));
  return endpointModels({ url: endpoint, apiKey: process.env.MYXO_API_KEY, headers });
}

/** The model that `--model` names, or the server's only one. */
export async function loadChosen(flags: WritingFlags): Promise<{ info: ModelInfo; model: Model }> {
  const models = modelsOf(flags);
  const all = await models.list();
  const chosen = all.filter(
    ({ id, displayName }) => flags.model === undefined || [id, displayName].includes(flags.model),
  );
  if (chosen.length !== 1) {
    throw new Error(`choose a model with --model. The server has: ${all.map(({ id }) => id).join(", ") || "none"}`);
  }
  return { info: chosen[0], model: await models.load(chosen[0].id, {}) };
}
