// The flags that name a model server, for every command that needs one.
import type { Command } from "commander";
import { endpointModels } from "../../wasm/ai/endpoint.js";
import type { Models } from "../../wasm/lc/types.js";

export interface EndpointFlags {
  endpoint?: string;
  header?: string[];
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const addEndpointOptions = (command: Command): Command =>
  command
    .option("--endpoint <url>", "an OpenAI-style server; its key, if it needs one, is read from MYXO_API_KEY")
    .option("--header <name:value>", "a header for the server; it may be repeated", collect);

function parseHeader(header: string): [string, string] {
  const colon = header.indexOf(":");
  if (colon < 1) throw new Error('a --header must be written as "Name: value"');
  return [header.slice(0, colon), header.slice(colon + 1)];
}

/** With no `--endpoint`, it refuses only when a model is asked for. */
export function modelsOf({ endpoint, header = [] }: EndpointFlags): Models {
  if (endpoint === undefined) {
    const refuse = (): Promise<never> =>
      Promise.reject(new Error("this needs a model: give a server, as in --endpoint http://localhost:8080"));
    return { list: refuse, load: refuse };
  }
  const headers = Object.fromEntries(header.map(parseHeader));
  return endpointModels({ url: endpoint, apiKey: process.env.MYXO_API_KEY, headers });
}

/** The id that `--model` gave, or else that of the server's only model. */
export async function modelIdOf(models: Models, wanted: string | undefined): Promise<string> {
  if (wanted !== undefined) return wanted;
  const ids = (await models.list()).map(({ id }) => id);
  if (ids.length === 1) return ids[0];
  throw new Error(ids.length === 0 ? "the server has no models" : `give --model, with one of: ${ids.join(", ")}`);
}
