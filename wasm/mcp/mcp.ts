// Turns an MCP server's tools into natives. The fence, `allow` and `policy` then treat them like any others.
import { messageOf, NotPerformed, OutcomeUnknown } from "../base/errors.js";
import type { DescribedNative, HostValue, JsonSchema, McpClient, McpTool, McpTools, Value } from "../types.js";
import { aFunction, isRecord, requireThat, rule } from "../base/validate.js";

/** Stops a server that always has another page. */
const MOST_PAGES = 1000;

export const isMcpClient = (given: unknown): given is McpClient =>
  isRecord(given) && typeof given.listTools === "function" && typeof given.callTool === "function";

const aClient = rule("a connected MCP client, with `listTools` and `callTool`", isMcpClient);
const aToolList = rule(
  "an array of tools, each with a `name`",
  (tools) => Array.isArray(tools) && tools.every((tool) => isRecord(tool) && typeof tool.name === "string"),
);

/** The SDK's codes for a closed connection and for its own timeout. The server may have acted before either. */
const UNANSWERED = [-32000, -32001];

function rethrowFromClient(thrown: unknown): never {
  if (!isRecord(thrown) || !UNANSWERED.includes(thrown.code as number)) throw thrown;
  throw new OutcomeUnknown(messageOf(thrown), { cause: thrown });
}

/** Lists a client's tools once, for any number of runs, and for `check` and `plan`, which can't wait for a list. */
export async function listMcpTools(client: McpClient, { signal }: { signal?: AbortSignal } = {}): Promise<McpTools> {
  requireThat(client, aClient, "client");
  const pages: McpTool[][] = [];
  const seen = new Set<string | undefined>();
  let cursor: string | undefined;
  do {
    if (seen.has(cursor)) throw new Error("The MCP server's list of tools never ends: it gave one cursor twice");
    if (seen.size === MOST_PAGES) throw new Error(`The MCP server's list of tools is over ${MOST_PAGES} pages long`);
    seen.add(cursor);
    signal?.throwIfAborted();
    // The SDK never removes its listener, so it gets a signal of its own rather than the caller's long-lived one.
    const page = await client.listTools(cursor ? { cursor } : {}, { signal: signal && AbortSignal.any([signal]) });
    requireThat(page.tools, aToolList, "listTools().tools");
    pages.push(page.tools);
    cursor = page.nextCursor;
  } while (cursor);

  return {
    tools: pages.flat(),
    call(name, args, context) {
      const request = { name, arguments: args, _meta: { "myxo/callId": context.callId } };
      return Promise.resolve(client.callTool(request, undefined, { signal: context.signal })).catch(rethrowFromClient);
    },
  };
}

/**
 * The fence meters the script's first argument, so the tool is sent that argument and nothing else: a second one
 * could carry an amount that no budget saw.
 */
export function namedArguments(inputSchema: JsonSchema | undefined, args: Value[]): Record<string, Value> {
  if (args.length === 0) return {};
  if (args.length > 1)
    throw new NotPerformed(`it takes one mesh of named arguments, but was given ${args.length} values`);
  const [given] = args;
  if (isRecord(given)) return given;
  const property: unknown = Array.isArray(inputSchema?.required) ? inputSchema.required[0] : undefined;
  if (typeof property === "string") return { [property]: given };
  throw new NotPerformed('it has no required property to take a bare value; pass a mesh, as in { "name": value }');
}

const isContent = (content: unknown): content is Record<string, unknown>[] =>
  Array.isArray(content) && content.every((block) => isRecord(block) && typeof block.type === "string");

function valueOf(result: HostValue): HostValue {
  if (!isRecord(result)) return result;
  const content = isContent(result.content) ? result.content : undefined;
  const texts = content?.flatMap(({ type, text }) => (type === "text" && typeof text === "string" ? text : [])) ?? [];
  if (result.isError === true) throw new Error(texts.join("\n") || "the tool reported an error, and gave no text");
  if (result.structuredContent !== undefined) return result.structuredContent;
  if (!content) return result;
  return texts.length === content.length ? texts.join("\n") : content;
}

const isThenable = (given: unknown): given is PromiseLike<unknown> =>
  isRecord(given) && typeof given.then === "function";

/** Marks a native that takes named arguments. A copy of it with another `call`, such as a stand-in, keeps the mark. */
export const MCP_TOOL = Symbol("MCP tool");

function nativeOf(server: McpTools, tool: McpTool): DescribedNative & { [MCP_TOOL]: true } {
  return {
    [MCP_TOOL]: true,
    description: tool.description,
    parameters: tool.inputSchema,
    returns: tool.outputSchema,
    call(args, context) {
      // Not `async`: a tool that answers at once also works under the synchronous `run`.
      const result = server.call(tool.name, namedArguments(tool.inputSchema, args), context);
      return isThenable(result) ? result.then(valueOf) : valueOf(result);
    },
  };
}

/**
 * The natives, by the names that scripts use. Each character that can't be in a name becomes `_`, and if that is not a
 * free name (it is a keyword or a builtin, or starts with a digit), `mcp_` goes in front.
 */
export function mcpNatives(server: McpTools, isFreeName: (name: string) => boolean): Record<string, DescribedNative> {
  requireThat(server.tools, aToolList, "mcp.tools");
  requireThat((server as { call: unknown }).call, aFunction, "mcp.call");
  const tools = new Map<string, McpTool>();
  for (const tool of server.tools) {
    const word = tool.name.replace(/[^A-Za-z0-9_]/gu, "_");
    const name = isFreeName(word) ? word : `mcp_${word}`;
    const rival = tools.get(name);
    if (rival) {
      throw new TypeError(
        `The MCP tools ${JSON.stringify(rival.name)} and ${JSON.stringify(tool.name)} would both be \`${name}\`; ` +
          "leave one out of `mcp.tools`",
      );
    }
    tools.set(name, tool);
  }
  return Object.fromEntries(Array.from(tools, ([name, tool]) => [name, nativeOf(server, tool)]));
}
