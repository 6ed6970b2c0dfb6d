// The few tools that the gateway offers to a model.
import {
  type CallToolResult,
  type InputRequiredResult,
  McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { z } from "zod";
import { lessonText } from "../../wasm/ai/write/lesson.js";
import { anIdentifier } from "../../wasm/run/settings.js";
import { ask, canElicit, recordAnswers, type Round, rounds } from "./elicitation.js";
import type { Caller, Gateway } from "./gateway.js";
import { IDENTITY } from "./identity.js";
import type { Reply } from "./messages.js";

const LONGEST_SOURCE = 1 << 20;
/** A client may keep a request open only while it hears of progress, and a script may make thousands of calls. */
const PROGRESS_MS = 100;

const language = z.enum(["myxo", "python"]).default("myxo");
const id = z.string().refine((text) => anIdentifier.accepts(text), `It must be ${anIdentifier.expected}`);
const script = z.object({ source: z.string().max(LONGEST_SOURCE), language });
const READ_ONLY = { readOnlyHint: true, openWorldHint: false };

const TOOLS = {
  find: {
    description:
      "Searches the capabilities that a script can call, and gives their signatures. With no query, lists their names.",
    inputSchema: z.object({ query: z.string().max(500).default(""), page: z.int().min(1).default(1) }),
    annotations: READ_ONLY,
  },
  guide: {
    description: "Teaches a script language. Read it before you write Myxo.",
    inputSchema: z.object({ language }),
    annotations: READ_ONLY,
  },
  check: {
    description: "Finds a script's faults and gives the most that it could call and spend. It runs nothing.",
    inputSchema: script,
    annotations: READ_ONLY,
  },
  run: {
    description:
      "Runs one script that calls capabilities, in place of many tool calls. You get only its value and what it prints, " +
      'so filter large results in the script. With language "python", a capability is a function with keyword arguments, ' +
      "the last expression is the value, there are no classes, and the modules are math, json, collections and asyncio.",
    inputSchema: script.extend({
      id: id.optional().describe("A new name for this run. Sending it again repeats no call."),
    }),
  },
  resume: {
    description: "Goes on with a run that is waiting or was cut off, or gives a finished run's result again.",
    inputSchema: z.object({ id }),
  },
};

const resultOf = ({ text, isError = false }: { text: string; isError?: boolean }): CallToolResult => ({
  content: [{ type: "text", text }],
  isError,
});

function callerOf({ mcpReq }: ServerContext): Caller {
  const { signal, _meta: { progressToken } = {} } = mcpReq;
  if (progressToken === undefined) return { signal };
  let [progress, toldAt] = [0, -Infinity];
  const onProgress = (message: string): void => {
    progress++;
    if (performance.now() < toldAt + PROGRESS_MS) return;
    toldAt = performance.now();
    mcpReq
      .notify({ method: "notifications/progress", params: { progressToken, progress, message } })
      .catch(() => undefined);
  };
  return { signal, onProgress };
}

/** One for each connection, or for each request in the protocol's newer era. */
export function serverFor(gateway: Gateway): McpServer {
  const server = new McpServer(IDENTITY, {
    instructions: "Use `find` to see what a script can call, and `run` to do the whole task in one script.",
    requestState: { verify: (state, context) => rounds.verify(state, context) },
  });

  /** A request that comes back with a person's answers goes on with its run, whatever its arguments are. */
  async function drive(
    context: ServerContext,
    start: (caller: Caller) => Promise<Reply>,
  ): Promise<CallToolResult | InputRequiredResult> {
    const last = context.mcpReq.requestState<Round>();
    if (last) recordAnswers(gateway.store, gateway.questionsOf(last.runId), last, context);
    const caller = callerOf(context);
    const reply = await (last ? gateway.resume(last.runId, caller) : start(caller));
    const { pausedRun } = reply;
    if (pausedRun === undefined || !gateway.config.elicit || !canElicit(server, context)) return resultOf(reply);
    return (await ask(pausedRun, gateway.questionsOf(pausedRun), last)) ?? resultOf(reply);
  }

  server.registerTool("find", TOOLS.find, async ({ query, page }) =>
    resultOf({ text: await gateway.find(query, page) }),
  );
  server.registerTool("guide", TOOLS.guide, async (given) =>
    resultOf({ text: await lessonText("full", given.language) }),
  );
  server.registerTool("check", TOOLS.check, async (given, context) =>
    resultOf(await gateway.check(given.source, given.language, callerOf(context))),
  );
  server.registerTool("run", TOOLS.run, (given, context) =>
    drive(context, (caller) => gateway.run(given.source, given.language, given.id, caller)),
  );
  server.registerTool("resume", TOOLS.resume, (given, context) =>
    drive(context, (caller) => gateway.resume(given.id, caller)),
  );
  return server;
}
