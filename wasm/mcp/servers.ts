// The option `mcp` in each of its forms: one server or several by name, each a client or a list of tools.
import { isRecord } from "../base/validate.js";
import type { McpClient, McpServers, McpTools } from "../types.js";
import { isMcpClient, listClientTools } from "./client.js";
import { wordOf } from "./natives.js";

const isListed = (given: unknown): given is McpTools =>
  isRecord(given) && Array.isArray(given.tools) && typeof given.call === "function";

const isOneServer = (given: unknown): given is McpClient | McpTools => isMcpClient(given) || isListed(given);

export const isMcpOption = (given: unknown): given is McpServers =>
  isOneServer(given) || (isRecord(given) && Object.values(given).every(isOneServer));

/** Whether its tools are yet to be listed. */
export const hasMcpClient = (given: unknown): boolean =>
  isMcpClient(given) || (isRecord(given) && !isListed(given) && Object.values(given).some(isMcpClient));

/** One list, in which a tool is `server.tool`. No server can offer a tool whose name a script would take for another's. */
export function joinedTools(given: McpServers): McpTools {
  if (isListed(given)) return given;
  const servers = Object.entries(given as Record<string, McpTools>);
  const prefixes = servers.map(([name]) => `${wordOf(name)}_`);
  if (new Set(prefixes).size < prefixes.length) throw new TypeError("Two servers in `mcp` have one name in a script");
  const routes = new Map<string, { server: McpTools; name: string }>();
  const tools = servers.flatMap(([serverName, server], i) => {
    const longer = prefixes.filter((prefix) => prefix.length > prefixes[i].length);
    return server.tools.flatMap((tool) => {
      if (!isRecord(tool) || typeof tool.name !== "string") return [];
      const name = `${serverName}.${tool.name}`;
      if (longer.some((prefix) => wordOf(name).startsWith(prefix))) return [];
      routes.set(name, { server, name: tool.name });
      return { ...tool, name };
    });
  });
  return {
    tools,
    call(name, args, context) {
      const route = routes.get(name);
      return route?.server.call(route.name, args, context);
    },
  };
}

/**
 * Lists the tools of a client, or of several by name, once: for any number of runs, and for `check` and `plan`, which
 * can't wait for a list.
 */
export async function listMcpTools(given: McpServers, options: { signal?: AbortSignal } = {}): Promise<McpTools> {
  if (isListed(given) && !isMcpClient(given)) return given;
  if (isMcpClient(given) || !isMcpOption(given)) return listClientTools(given, options);
  const listed = Object.entries(given).map(
    async ([name, server]) => [name, await listMcpTools(server, options)] as const,
  );
  return joinedTools(Object.fromEntries(await Promise.all(listed)));
}
