// Turns an MCP server's tools into natives. The fence, `allow` and `policy` then treat them like any others.
import { NotPerformed } from "../base/errors.js";
import type { DescribedNative, HostValue, JsonSchema, McpTool, McpTools, Value } from "../types.js";
import { aFunction, isRecord, requireThat } from "../base/validate.js";
import type { Engine } from "../engine/load.js";
import { aToolList } from "./client.js";

export const requiredOf = (inputSchema: JsonSchema | undefined): string[] =>
  Array.isArray(inputSchema?.required)
    ? [...new Set(inputSchema.required.filter((key) => typeof key === "string"))]
    : [];

/** One mesh is the named arguments. Anything else fills `positions`. The fence finds a call's amount by the same rule. */
export function namedArguments(positions: string[], args: Value[]): Record<string, Value> {
  if (args.length === 1 && isRecord(args[0])) return args[0];
  if (args.length <= positions.length) return Object.fromEntries(args.map((value, i) => [positions[i], value]));
  const taken = positions.length > 0 ? `only ${positions.join(", ")}` : "nothing";
  throw new NotPerformed(`it takes ${taken} by position; pass a mesh of named arguments, as in { "name": value }`);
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

/**
 * Marks a tool's native, with the name that the tool has unless another wants it too. A copy of the native with another
 * `call`, such as a stand-in, keeps the mark.
 */
export const MCP_TOOL = Symbol("MCP tool");

export const wordOf = (name: string): string => name.replace(/[^A-Za-z0-9_]/gu, "_");

const codedName = (name: string): string =>
  `mcp_${name.replace(/[^A-Za-z0-9]/gu, (each) => `_${each.codePointAt(0)?.toString(16)}_`)}_`;

const ifRecord = (given: unknown): JsonSchema | undefined => (isRecord(given) ? given : undefined);

/** A server wrote the tool, so a part of the wrong type is left out, and costs the other tools nothing. */
function nativeOf(server: McpTools, tool: McpTool, usualName: string): DescribedNative & { [MCP_TOOL]: string } {
  const parameters = ifRecord(tool.inputSchema);
  // Little of a name in another alphabet is left for scripts, so a model is told the whole.
  const about = [/\P{ASCII}/u.test(tool.name) && tool.name, tool.description].filter(
    (text) => typeof text === "string",
  );
  return {
    [MCP_TOOL]: usualName,
    description: about.length > 0 ? about.join(": ") : undefined,
    parameters,
    returns: ifRecord(tool.outputSchema),
    call(args, context) {
      // Not `async`: a tool that answers at once also works under the synchronous `run`.
      const result = server.call(tool.name, namedArguments(requiredOf(parameters), args), context);
      return isThenable(result) ? result.then(valueOf) : valueOf(result);
    },
  };
}

interface NamedTool {
  tool: McpTool;
  /** The name that it has unless another tool wants that too. */
  usual: string;
}

/**
 * The tools, by the names that scripts use. Each character that can't be in a name becomes `_`, and if that is not a
 * free name (it is a keyword or a builtin, or starts with a digit), `mcp_` goes in front. Of several tools that would
 * share a name, only one that really has it keeps it. The others spell those characters by their codes.
 */
export function namedTools(server: McpTools, engine: Pick<Engine, "isName" | "isBuiltin">): [string, NamedTool][] {
  const isFreeName = (name: string): boolean => engine.isName(name) && !engine.isBuiltin(name);
  requireThat(server.tools, aToolList, "mcp.tools");
  requireThat((server as { call: unknown }).call, aFunction, "mcp.call");
  const claims = new Map<string, Map<string, McpTool>>();
  for (const tool of server.tools) {
    if (!isRecord(tool) || typeof tool.name !== "string") continue;
    const word = wordOf(tool.name);
    const name = isFreeName(word) ? word : `mcp_${word}`;
    const rivals = claims.get(name) ?? new Map<string, McpTool>();
    if (!rivals.has(tool.name)) claims.set(name, rivals.set(tool.name, tool));
  }

  const named = new Map<string, NamedTool>();
  const contested = new Set<string>();
  for (const [usual, rivals] of claims) {
    for (const tool of rivals.values()) {
      const name = rivals.size === 1 || tool.name === usual ? usual : codedName(tool.name);
      if (named.has(name)) contested.add(name);
      named.set(name, { tool, usual });
    }
  }
  // A name may be too long for a script. One that two tools want, even now, could reach a tool that the host didn't mean.
  return [...named].filter(([name]) => isFreeName(name) && !contested.has(name));
}

export const mcpNatives = (server: McpTools, engine: Engine): Record<string, DescribedNative> =>
  Object.fromEntries(
    namedTools(server, engine).map(([name, { tool, usual }]) => [name, nativeOf(server, tool, usual)]),
  );
