// Lists and calls the tools of a client of the official MCP SDK, in its version 1 or 2.
import { messageOf, OutcomeUnknown } from "../base/errors.js";
import { LONGEST_DELAY } from "../base/timer.js";
import type { CallContext, McpClient, McpTool, McpTools } from "../types.js";
import { isRecord, requireThat, rule } from "../base/validate.js";

/** Stops a server that always has another page. */
const MOST_PAGES = 1000;

/** Each version's codes for a lost connection and for its own timeout. The server may have acted before either. */
const UNANSWERED: unknown[] = [-32000, -32001, "CONNECTION_CLOSED", "REQUEST_TIMEOUT", "SEND_FAILED"];

const INVALID_PARAMS = -32602;

/** A result schema that accepts anything, in the form that each version reads. */
const ANY_RESULT = {
  safeParse: (data: unknown) => ({ success: true, data }),
  "~standard": { version: 1, vendor: "myxo", validate: (value: unknown) => ({ value }) },
};

type Page = Awaited<ReturnType<McpClient["listTools"]>>;

/** What the SDK's clients have besides, and both forms of `callTool`. */
interface Client extends Pick<McpClient, "listTools"> {
  callTool(...args: unknown[]): Promise<unknown>;
  request?(request: object, resultSchema: object, options: object): Promise<Page>;
}

export const isMcpClient = (given: unknown): given is McpClient =>
  isRecord(given) && typeof given.listTools === "function" && typeof given.callTool === "function";

const aClient = rule("a connected MCP client, with `listTools` and `callTool`", isMcpClient);
export const aToolList = rule("an array of tools", Array.isArray);

/** Over HTTP, a `fetch` that failed or a gateway's error also leaves it open whether the server acted. */
const isUnanswered = (thrown: unknown): boolean =>
  (thrown instanceof TypeError && /fetch|terminated|load failed/i.test(thrown.message)) ||
  (isRecord(thrown) && (UNANSWERED.includes(thrown.code) || [502, 504].includes(Number(thrown.status ?? thrown.code))));

/** The SDK checks a result against the tool's `outputSchema`, by when the tool has acted. No code marks that. */
const isResultRejected = (thrown: unknown): boolean =>
  /Structured content does not match|validate structured content|did not return structured content/.test(
    messageOf(thrown),
  );

/** The SDK rejects a whole page for one schema that it dislikes. Then the page is asked for as it is. */
async function pageOf(client: Client, params: { cursor?: string }, callers: AbortSignal | undefined): Promise<Page> {
  // The SDK never removes its listener, so it gets a signal of its own rather than the caller's long-lived one.
  const options = { signal: callers && AbortSignal.any([callers]) };
  try {
    return await client.listTools(params, options);
  } catch (thrown) {
    callers?.throwIfAborted();
    if (params.cursor === "" && isRecord(thrown) && thrown.code === INVALID_PARAMS) return { tools: [] };
    if (!client.request || isUnanswered(thrown)) throw thrown;
    return client.request({ method: "tools/list", params }, ANY_RESULT, options);
  }
}

async function toolsOf(client: Client, signal: AbortSignal | undefined): Promise<McpTool[]> {
  const pages: McpTool[][] = [];
  const seen = new Set<string | undefined>();
  let cursor: string | undefined;
  do {
    // An empty cursor is a cursor, but some servers end with one, and answer it with their first page again.
    if (seen.has(cursor) && seen.has("")) break;
    if (seen.has(cursor)) throw new Error("The MCP server's list of tools never ends: it gave one cursor twice");
    if (seen.size === MOST_PAGES) throw new Error(`The MCP server's list of tools is over ${MOST_PAGES} pages long`);
    seen.add(cursor);
    signal?.throwIfAborted();
    const { tools, nextCursor } = await pageOf(client, cursor === undefined ? {} : { cursor }, signal);
    requireThat(tools, aToolList, "listTools().tools");
    pages.push(tools);
    cursor = typeof nextCursor === "string" ? nextCursor : undefined;
  } while (cursor !== undefined);
  return pages.flat();
}

/** The gateway's calls also hear how far a tool has come. */
export interface ProgressContext extends CallContext {
  onProgress?: (progress: { progress: number; total?: number }) => void;
}

export async function listClientTools(given: McpClient, { signal }: { signal?: AbortSignal } = {}): Promise<McpTools> {
  requireThat(given, aClient, "client");
  const client = given as Client;
  // Version 2 has `callTool(params, options)`. Version 1 has a result schema between the two.
  const isVersion2 = client.callTool.length === 2 || "getProtocolEra" in client;
  const byName = new Map<unknown, McpTool>();
  for (const tool of await toolsOf(client, signal))
    if (isRecord(tool) && !byName.has(tool.name)) byName.set(tool.name, tool);
  return {
    tools: [...byName.values()],
    async call(name, args, context: ProgressContext) {
      const params = { name, arguments: args, _meta: { "myxo/callId": context.callId } };
      // The run's and the capability's time limits apply, in place of the SDK's 60 s.
      const options = { signal: context.signal, timeout: LONGEST_DELAY, onprogress: context.onProgress };
      try {
        return await (isVersion2 ? client.callTool(params, options) : client.callTool(params, undefined, options));
      } catch (thrown) {
        throw isUnanswered(thrown) || isResultRejected(thrown)
          ? new OutcomeUnknown(messageOf(thrown), { cause: thrown })
          : thrown;
      }
    },
  };
}
