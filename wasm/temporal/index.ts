// `myxo-wasm/temporal`: a script as a Temporal workflow. Its calls are activities, and a person's answers are signals.
import { randomUUID } from "node:crypto";
import { fileURLToPath } from "node:url";
import type { Client, WorkflowHandle } from "@temporalio/client";
import { aBoolean, aRecord, aString, requireThat, validate } from "../base/validate.js";
import { aLanguage } from "../engine/load.js";
import { unpack } from "../fence/receipts.js";
import { anIdentifier } from "../run/settings.js";
import type { Decision, Options, PendingCall, Resolution, Result } from "../types.js";
import { storedFormOf } from "./activities.js";
import { QUERIES, type ScriptInput, SIGNALS, VERSION } from "./protocol.js";

export { createActivities, type WorkerHost } from "./activities.js";

/** For `Worker.create`. */
export const workflowsPath = fileURLToPath(new URL("workflows.js", import.meta.url));

export interface StartOptions extends Pick<Options, "language" | "globals" | "account"> {
  taskQueue: string;
  /** Temporal refuses one that it has seen, so starting twice runs once. */
  workflowId?: string;
}

/** A script's workflow, from any process. */
export class ScriptRun {
  readonly handle: WorkflowHandle;

  constructor(client: Client, workflowId: string) {
    this.handle = client.workflow.getHandle(workflowId);
  }

  async result(): Promise<Result> {
    return unpack(await this.handle.result()) as Result;
  }

  /** The calls that wait for approval, or if their `outcome` is unknown, to be settled. */
  async waiting(): Promise<{ id: string; call: PendingCall }[]> {
    return unpack(await this.handle.query(QUERIES.waiting)) as { id: string; call: PendingCall }[];
  }

  async decide(id: string, decision: Decision): Promise<void> {
    validate(decision, { approved: aBoolean, by: aString, reason: aString }, "decision");
    requireThat(decision.approved, aBoolean, "decision.approved");
    await this.handle.signal(SIGNALS.answer, { ...decision, id });
  }

  async settle(id: string, resolution: Exclude<Resolution, "later">): Promise<void> {
    const { happened } = resolution;
    requireThat(happened, aBoolean, "resolution.happened");
    const result = resolution.happened ? storedFormOf(resolution.result, "resolution.result") : null;
    await this.handle.signal(SIGNALS.answer, { id, happened, result });
  }
}

export async function startScript(client: Client, source: string, options: StartOptions): Promise<ScriptRun> {
  requireThat(source, aString, "source");
  validate(options, {
    taskQueue: aString,
    workflowId: aString,
    language: aLanguage,
    globals: aRecord,
    account: anIdentifier,
  });
  const { taskQueue, workflowId = randomUUID(), language = "myxo", account = "default" } = options;
  const globals = options.globals && storedFormOf(new Map(Object.entries(options.globals)), "globals");
  const input: ScriptInput = { version: VERSION, source, language, account, globals };
  await client.workflow.start("myxoScript", {
    taskQueue,
    workflowId,
    args: [input],
    workflowIdReusePolicy: "REJECT_DUPLICATE",
  });
  return new ScriptRun(client, workflowId);
}
