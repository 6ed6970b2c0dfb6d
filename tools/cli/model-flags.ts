// The flags that name a model and say how it writes. models.ts acts on them, and is loaded only when a model is needed.
import { type Command, InvalidArgumentError, Option } from "commander";
import { wholeNumber } from "./flags.js";

export interface EndpointFlags {
  endpoint?: string;
  header?: string[];
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const addEndpointOptions = (command: Command): Command =>
  command
    .option("--endpoint <url>", "an OpenAI-style server; its key, if it needs one, is read from MYXO_API_KEY")
    .option("--header <name:value>", "a header for the server; it may be repeated", collect);

interface WritingSettings {
  maxRepairs: number;
  maxTokens: number;
  temperature: number;
  seed?: number;
}

export interface WritingFlags extends EndpointFlags, Omit<WritingSettings, "maxRepairs"> {
  model?: string;
  grammar: boolean;
  prompt?: "short" | "full";
  repairs: number;
}

function temperature(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) <= 2) return Number(text);
  throw new InvalidArgumentError("It must be a number from 0 to 2.");
}

/** For a command in which one of the server's models writes Myxo. */
export const addWritingOptions = (command: Command, defaults: WritingSettings): Command =>
  addEndpointOptions(command)
    .option("--model <id>", "which of the server's models; needed if it has several")
    .option("--no-grammar", "don't constrain the replies")
    .addOption(new Option("--prompt <size>", "by default, short for a small model").choices(["short", "full"]))
    .option("--repairs <count>", "how many attempts may follow the first", wholeNumber(0), defaults.maxRepairs)
    .option("--max-tokens <count>", "the longest reply", wholeNumber(1), defaults.maxTokens)
    .option("--temperature <number>", "for sampling", temperature, defaults.temperature)
    .option("--seed <number>", "for sampling", wholeNumber(0), defaults.seed);
