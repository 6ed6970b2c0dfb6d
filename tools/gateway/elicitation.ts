// Puts a paused run's questions to the person at the client. The answers come beside a tool's arguments, never in them,
// so a model can't write one.
import { randomBytes } from "node:crypto";
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  createRequestStateCodec,
  type InputRequest,
  inputRequired,
  type InputRequiredResult,
  inputResponse,
  type McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { z } from "zod";
import type { Question, Store } from "../../wasm/journal/store/index.js";
import { describeCall, questionOf } from "./questions.js";

/** The SDK's clients and servers give up on a request after 8 rounds or more. Then the model calls `resume`. */
const MOST_ROUNDS = 7;
const MOST_AT_ONCE = 10;
/** A longer call is left to the page, since a dialog might show only its start. */
const LONGEST_CALL = 4000;

/** What was asked in the last round. The client holds it meanwhile, signed. */
export interface Round {
  runId: string;
  questions: number[];
  count: number;
}

export const rounds = createRequestStateCodec<Round>({ key: randomBytes(32), ttlSeconds: 86_400 });

export function canElicit(server: McpServer, { mcpReq }: ServerContext): boolean {
  const envelope = mcpReq.envelope as Record<string, ClientCapabilities | undefined> | undefined;
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- clients of the older era say it only here.
  const { elicitation } = envelope?.[CLIENT_CAPABILITIES_META_KEY] ?? server.server.getClientCapabilities() ?? {};
  return elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);
}

function formOf({ call }: Question): InputRequest {
  const message = `${questionOf(call)}\n\n${describeCall(call, 2)}`;
  // With no default, a client that fills in a form by itself says nothing.
  const form =
    call.outcome === "unknown"
      ? z.object({ happened: z.enum(["yes", "no"]).meta({ title: "Did it take effect?" }) })
      : z.object({ approve: z.boolean().meta({ title: "Allow it" }) });
  return inputRequired.elicit({ message, requestedSchema: form });
}

/** Undefined if there is nothing that can be asked here. */
export async function ask(runId: string, open: Question[], last?: Round): Promise<InputRequiredResult | undefined> {
  const count = (last?.count ?? 0) + 1;
  // One that the person has put off stays open, and is not asked again.
  if (count > MOST_ROUNDS || open.some(({ id }) => last?.questions.includes(id))) return undefined;
  const asked = open.filter(({ call }) => describeCall(call, 2).length <= LONGEST_CALL).slice(0, MOST_AT_ONCE);
  if (asked.length === 0) return undefined;
  return inputRequired({
    inputRequests: Object.fromEntries(asked.map((question) => [`call-${question.id}`, formOf(question)])),
    requestState: await rounds.mint({ runId, questions: asked.map(({ id }) => id), count }),
  });
}

export function recordAnswers(store: Store, open: Question[], { questions }: Round, { mcpReq }: ServerContext): void {
  for (const { id, call } of open.filter((question) => questions.includes(question.id))) {
    const response = inputResponse(mcpReq.inputResponses, `call-${id}`);
    if (response.kind !== "elicit" || response.action === "cancel") continue;
    const { approve, happened } = response.action === "accept" ? (response.content ?? {}) : { approve: false };
    if (call.outcome !== "unknown" && typeof approve === "boolean")
      store.decide(id, { approved: approve, by: "elicitation" });
    if (happened === "yes" || happened === "no") store.settle(id, { happened: happened === "yes" });
  }
}
