// The flags that name a model server. models.ts acts on them, and is loaded only by a command that needs a model.
import type { Command } from "commander";

export interface EndpointFlags {
  endpoint?: string;
  header?: string[];
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const addEndpointOptions = (command: Command): Command =>
  command
    .option("--endpoint <url>", "an OpenAI-style server; its key, if it needs one, is read from MYXO_API_KEY")
    .option("--header <name:value>", "a header for the server; it may be repeated", collect);
